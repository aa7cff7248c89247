// The page judges a gesture by `performance.now()`. Here the test says how much time goes by, so that no test sleeps
// and none depends on the machine's speed: each gesture comes a second after whatever went before, unless `haste` is
// set, when that clock stands still but for `haste` milliseconds before each gesture.
(() => {
  const running = performance.now.bind(performance);
  let [ahead, held, haste] = [0, 0, null];
  performance.now = () => (haste === null ? running() + ahead : held);
  window.setHaste = (milliseconds) => {
    held = performance.now();
    ahead = held - running();
    haste = milliseconds;
  };
  window.letPass = (milliseconds) => {
    ahead += milliseconds;
    held += milliseconds;
  };
  addEventListener("pointerdown", () => letPass(haste ?? 1000), true);
})();
