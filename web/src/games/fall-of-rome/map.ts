import { mediterranean } from "../../ui/map/projections";
import type { CompactMap, MapSpec } from "../pandemic-family/board/geography";

/** Where each tribe waits beyond the frontier. */
const CAMPS: Record<string, [number, number]> = {
  orange: [53.4, 6.6],
  black: [52.3, 13.2],
  green: [47.2, 21.6],
  white: [49.3, 26.6],
  blue: [52.6, 30.5],
};

// biome-ignore format: a table
const TALL: CompactMap = {
  width: 390,
  height: 540,
  places: {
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
  places: {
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

export const MAP: MapSpec = {
  region: "mediterranean",
  project: mediterranean,
  room: { halfWidth: 48, above: 42, below: 29 },
  compactRoom: { above: 34, below: 22 },
  compactMaps: [TALL, SQUARE],
  camps: CAMPS,
};
