import type { ComponentChildren } from "preact";
import { say } from "../words";

export function TopBar({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <header class="top-bar">
      <a class="brand" href="#/" aria-label={say.home}>
        <img src="icon.svg" alt="" />
      </a>
      <h1>{title}</h1>
      {children}
    </header>
  );
}
