/** The dialog of an online game: the seats, one's own settings, and the links. */
import { useSignal } from "@preact/signals";
import { Bell } from "lucide-preact";
import type { Facts, SeatView } from "../../api/types";
import { PAUSES } from "../../browser/preferences";
import type { Connection } from "../../session/connection";
import { Segments } from "../../ui/controls";
import { Dialog } from "../../ui/Dialog";
import { say } from "../../words";
import { askToNotify, permission } from "./attention";
import { Hosting } from "./Hosting";
import { Invite } from "./Invite";
import { Join } from "./Join";
import { Seats } from "./Seats";

const PAGES = ["seats", "settings", "invite", "device"] as const;

function SeatPreferences({ connection, seat, title }: { connection: Connection; seat: SeatView; title?: string }) {
  const save = (preferences: object) => connection.send("preferences", { seat: seat.seat, ...preferences });
  const hidden = connection.scene.value.settings.private_hands;
  const box = (label: string, on: boolean, preferences: object) => (
    <label key={label} class="check">
      <input type="checkbox" checked={on} onChange={() => save(preferences)} /> {label}
    </label>
  );
  const allowed = seat.always_allow;
  return (
    <div class="wishes">
      {title && <h3>{title}</h3>}
      <Segments
        label={say.pauses}
        values={PAUSES}
        chosen={seat.pauses}
        onChoose={(pauses) => save({ pauses })}
        show={(each) => say.pauseChoices[each]}
      />
      {hidden && <small>{say.online.stopForMeAbout}</small>}
      {hidden && box(say.showMyHand, seat.shows_hand, { show_hand: !seat.shows_hand })}
      {["pawn", "card"].map((kind) =>
        box(say.online.allow[kind] ?? "", allowed.includes(kind), {
          always_allow: allowed.includes(kind) ? allowed.filter((each) => each !== kind) : [...allowed, kind],
        }),
      )}
    </div>
  );
}

export function People({ connection, facts, onClose }: { connection: Connection; facts: Facts; onClose: () => void }) {
  const page = useSignal<(typeof PAGES)[number]>("seats");
  const { you, seats } = connection.room;
  const own =
    connection.scene.value.status === "playing" ? seats.filter(({ seat }) => connection.ownSeats.includes(seat)) : [];
  return (
    <Dialog title={say.online.people} kind="people" onClose={onClose}>
      {you ? (
        <Segments
          label={say.online.people}
          kind="pages"
          values={PAGES.filter((each) => each !== "settings" || own.length)}
          chosen={page.value}
          onChoose={(chosen) => {
            page.value = chosen;
          }}
          show={(each) => say.online.pages[each]}
        />
      ) : (
        <Join connection={connection} />
      )}
      {page.value === "seats" && <Seats connection={connection} facts={facts} />}
      {page.value === "seats" && <Hosting connection={connection} />}
      {page.value === "settings" &&
        own.map((seat) => (
          <SeatPreferences
            key={seat.seat}
            connection={connection}
            seat={seat}
            title={own.length > 1 ? facts.words.name[seat.role ?? ""] : undefined}
          />
        ))}
      {page.value === "settings" && permission.value === "default" && (
        <button type="button" class="button" onClick={askToNotify}>
          <Bell /> {say.online.notify}
        </button>
      )}
      {(page.value === "invite" || page.value === "device") && (
        <Invite connection={connection} own={page.value === "device"} />
      )}
    </Dialog>
  );
}
