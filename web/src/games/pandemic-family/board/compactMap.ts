/**
 * The two boards redrawn for small screens, once tall and once nearly square. North is still up, every city has
 * a fingertip of room, no link runs through a city, and the top right corner is free for the zoom button.
 */
import type { Size } from "../../../ui/map/layout";
import type { Region } from "../../../ui/map/Terrain";

/** The place of each city, and of each tribe's camp by its colour. */
export type CompactMap = Size & Record<Region, Record<string, [number, number]>>;

// biome-ignore format: a table
const TALL: CompactMap = {
  width: 390,
  height: 540,
  world: {
    atlanta: [69, 276], chicago: [54, 170], essen: [174, 42], london: [115, 53],
    madrid: [120, 166], milan: [195, 98], montreal: [49, 60], "new-york": [84, 113],
    paris: [140, 107], "st-petersburg": [239, 35], "san-francisco": [28, 117], washington: [92, 223],
    bogota: [81, 388], "buenos-aires": [114, 505], johannesburg: [208, 494], khartoum: [199, 387],
    kinshasa: [179, 440], lagos: [143, 382], lima: [53, 442], "los-angeles": [28, 223],
    "mexico-city": [40, 330], miami: [96, 329], santiago: [56, 506], "sao-paulo": [119, 441],
    algiers: [152, 219], baghdad: [215, 218], cairo: [158, 272], chennai: [272, 430],
    delhi: [279, 218], istanbul: [194, 165], karachi: [241, 271], kolkata: [300, 271],
    moscow: [250, 90], mumbai: [254, 324], riyadh: [198, 325], tehran: [250, 156],
    bangkok: [306, 377], beijing: [306, 105], "ho-chi-minh-city": [334, 430], "hong-kong": [334, 324],
    jakarta: [300, 483], manila: [362, 377], osaka: [362, 210], seoul: [362, 81],
    shanghai: [306, 165], sydney: [358, 512], taipei: [362, 271], tokyo: [362, 145],
  },
  mediterranean: {
    eburacum: [50, 35], londinium: [32, 95], gesoriacum: [96, 107], lutetia: [57, 163],
    mogontiacum: [160, 127], burdigala: [71, 243], lugdunum: [121, 187], mediolanum: [138, 243],
    iuvavum: [185, 186], carnuntum: [249, 173], aquileia: [202, 243], ravenna: [166, 299],
    genua: [133, 355], narbo: [102, 299], caesaraugusta: [66, 355], corduba: [32, 429],
    "nova-carthago": [96, 424], tingi: [32, 502], cesarea: [100, 491], carthago: [164, 466],
    syracusae: [228, 494], roma: [197, 375], brundisium: [228, 433], narona: [230, 307],
    patrae: [262, 377], athenae: [292, 458], philippopolis: [294, 320], constantinopolis: [326, 392],
    tyras: [330, 218], chersonesus: [358, 274], sinope: [358, 336], orange: [132, 51],
    black: [199, 71], green: [266, 229], white: [313, 155], blue: [343, 94],
  },
};

// biome-ignore format: a table
const SQUARE: CompactMap = {
  width: 480,
  height: 450,
  world: {
    atlanta: [88, 199], chicago: [84, 133], essen: [228, 38], london: [172, 41],
    madrid: [172, 147], milan: [253, 96], montreal: [85, 75], "new-york": [141, 94],
    paris: [197, 94], "st-petersburg": [289, 33], "san-francisco": [28, 142], washington: [144, 200],
    bogota: [115, 318], "buenos-aires": [143, 429], johannesburg: [273, 412], khartoum: [255, 329],
    kinshasa: [217, 382], lagos: [194, 318], lima: [59, 353], "los-angeles": [28, 203],
    "mexico-city": [42, 265], miami: [107, 255], santiago: [81, 413], "sao-paulo": [153, 371],
    algiers: [202, 200], baghdad: [258, 217], cairo: [202, 253], chennai: [324, 335],
    delhi: [370, 199], istanbul: [263, 160], karachi: [314, 220], kolkata: [372, 264],
    moscow: [311, 86], mumbai: [316, 277], riyadh: [260, 273], tehran: [322, 146],
    bangkok: [385, 317], beijing: [377, 92], "ho-chi-minh-city": [418, 370], "hong-kong": [428, 264],
    jakarta: [362, 391], manila: [452, 317], osaka: [452, 156], seoul: [408, 39],
    shanghai: [396, 146], sydney: [437, 429], taipei: [452, 211], tokyo: [443, 93],
  },
  mediterranean: {
    eburacum: [59, 35], londinium: [50, 93], gesoriacum: [114, 94], lutetia: [96, 150],
    mogontiacum: [178, 118], burdigala: [69, 216], lugdunum: [133, 206], mediolanum: [197, 197],
    iuvavum: [242, 141], carnuntum: [306, 139], aquileia: [274, 200], ravenna: [230, 256],
    genua: [166, 262], narbo: [102, 272], caesaraugusta: [38, 291], corduba: [32, 357],
    "nova-carthago": [96, 355], tingi: [39, 424], cesarea: [123, 411], carthago: [202, 391],
    syracusae: [271, 399], roma: [227, 319], brundisium: [291, 330], narona: [307, 261],
    patrae: [355, 341], athenae: [362, 400], philippopolis: [371, 273], constantinopolis: [419, 329],
    tyras: [409, 212], chersonesus: [440, 156], sinope: [448, 268], orange: [159, 38],
    black: [242, 74], green: [339, 195], white: [376, 139], blue: [403, 61],
  },
};

export const COMPACT_MAPS = [TALL, SQUARE];
