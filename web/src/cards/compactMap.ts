/** The two maps redrawn for a phone: north is still up, but every city has a fingertip of room and no link runs through one. */
import type { Region } from "../map/Terrain";

export const COMPACT = { width: 390, height: 540 };

/** Of each city, and of each tribe's camp by its colour. The top right corner is kept for the zoom button. */
// biome-ignore format: a table
export const COMPACT_PLACES: Record<Region, Record<string, [number, number]>> = {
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
