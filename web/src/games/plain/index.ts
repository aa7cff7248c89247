/** For any game that has no folder of its own. */
import type { GameName } from "../../api/types";
import type { GameUi } from "../registry";
import { PlainTable } from "./PlainTable";

export function plainGameUi(name: GameName, title: string): GameUi {
  return { name, title, emblem: "laurel", defeatEmblem: "ruin", hasRulesPage: false, Table: PlainTable };
}
