import { world } from "../../ui/map/projections";
import type { CompactMap, MapSpec } from "../pandemic-family/board/geography";

/** The height at which a line across the Pacific leaves the map, by its Asian end, as a share of the whole. */
const CROSSINGS: Record<string, number> = { tokyo: 0.155, manila: 0.72, sydney: 0.81 };

// biome-ignore format: a table
const TALL: CompactMap = {
  width: 390,
  height: 540,
  places: {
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
};

// biome-ignore format: a table
const SQUARE: CompactMap = {
  width: 480,
  height: 450,
  places: {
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
};

export const MAP: MapSpec = {
  region: "world",
  project: world,
  room: { halfWidth: 40, above: 38, below: 27 },
  compactRoom: { above: 32, below: 21 },
  compactMaps: [TALL, SQUARE],
  crossings: CROSSINGS,
};
