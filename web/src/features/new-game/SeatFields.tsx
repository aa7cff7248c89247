import { useSignal } from "@preact/signals";
import { serverInfo } from "../../api/serverInfo";
import type { Setup } from "../../api/types";
import { BOTS, say } from "../../words";

interface SeatProps {
  seat: number;
  roles: string[];
  setup: Setup;
  /** The bot that it begins with, "" for a person, or null if that is not this seat's choice. */
  bot: string | null;
}

export function SeatFields({ seat, roles, setup, bot }: SeatProps) {
  const role = useSignal("");
  const choose = (event: Event) => {
    role.value = (event.currentTarget as HTMLSelectElement).value;
  };
  return (
    <div class="seat-fields">
      <input
        name="name"
        maxLength={24}
        autocomplete="off"
        aria-label={say.nameOf(seat)}
        placeholder={say.seatNumber(seat)}
      />
      {bot !== null && (
        <select key={bot} name="bot" aria-label={say.playerOf(seat)}>
          <option value="">{say.person}</option>
          {[...BOTS, ...serverInfo.value.bots].map((level) => (
            <option key={level} value={level} selected={level === bot}>
              {say.botOf(say.botLevel[level] ?? level)}
            </option>
          ))}
        </select>
      )}
      <select name="role" aria-label={say.roleOf(seat)} onChange={choose}>
        <option value="">{say.drawnRole}</option>
        {roles.map((each) => (
          <option key={each} value={each}>
            {setup.name[each]}
          </option>
        ))}
      </select>
      {roles.includes(role.value) && <small>{setup.about[role.value]}</small>}
    </div>
  );
}
