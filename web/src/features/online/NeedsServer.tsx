import { say } from "../../words";

/** On the static site, in place of what only a server can do. */
export function NeedsServer({ purpose }: { purpose: "online" | "phone" }) {
  const words = say.storage.needsServer;
  return (
    <div class="needs-server">
      <p>{words[purpose]}</p>
      <ol>
        <li>
          {words.install} <code>python -m pip install -c constraints.txt .</code>
        </li>
        <li>
          {words.run} <code>python -m vallum</code>
        </li>
        <li>{words.share}</li>
      </ol>
    </div>
  );
}
