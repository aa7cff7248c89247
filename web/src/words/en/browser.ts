/** In place of what the browser would say by itself. */
export const browser = {
  required: "Please fill this in.",
  invalid: "That cannot be used here.",
  chooseFile: "Choose a file",
  failed: "The browser could not do that.",
  colon: ": ",
};
