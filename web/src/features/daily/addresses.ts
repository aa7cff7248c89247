/** The address of a link, and who can open it. */
import { browserStore } from "../../api/browserStore";

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|\[::1\])$/;

export const pageAddress = () => `${location.origin}${location.pathname}`;

export const addressOf = (link: string) => `${pageAddress()}#/link/${link}`;

/** A server lets only its host begin games. The site begins them in each visitor's browser. */
export function whoCanOpen(): "computer" | "host" | "anybody" {
  if (LOOPBACK.test(location.hostname)) return "computer";
  return browserStore.isUsed ? "anybody" : "host";
}
