// Where a latitude and longitude fall on each board. The build draws the coastlines with these too.

export const WIDTH = 1100;
export const HEIGHT = 620;

/**
 * @param {number} value
 * @param {[number, number][]} knots
 */
function stretch(value, knots) {
  const after = knots.findIndex(([from], index) => index > 0 && from >= value);
  const [from0, to0] = knots.at(after < 0 ? -2 : after - 1) ?? [0, 0];
  const [from1, to1] = knots.at(after) ?? [1, 1];
  return to0 + ((value - from0) * (to1 - to0)) / (from1 - from0);
}

// The world is stretched where its cities crowd, and squeezed over the oceans.
/** @type {[number, number][]} */
// biome-ignore format: a table
const LONGITUDES = [[-180, -120], [-122, 72], [-100, 150], [-72, 292], [-45, 372], [-15, 428], [0, 490], [15, 572], [32, 655], [50, 728], [70, 800], [90, 872], [110, 935], [125, 985], [142, 1040], [155, 1068], [180, 1125]];
/** @type {[number, number][]} */
// biome-ignore format: a table
const LATITUDES = [[-90, 900], [-56, 655], [-35, 574], [-20, 522], [0, 445], [10, 400], [20, 345], [30, 278], [40, 196], [50, 112], [60, 42], [70, -20], [90, -130]];

/** @type {(lat: number, lon: number) => [number, number]} */
export const world = (lat, lon) => [stretch(lon, LONGITUDES), stretch(lat, LATITUDES)];

/** @type {(lat: number, lon: number) => [number, number]} */
export const mediterranean = (lat, lon) => [(lon + 9.2) * 23.3, (55.4 - lat) * 28.4];
