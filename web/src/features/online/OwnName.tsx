import { ownName } from "../../browser/preferences";
import { say } from "../../words";

const FIELD = "own-name";

/** The name that a form with this field was given. The browser remembers it for the next table. */
export function keepOwnName(form: FormData): string {
  ownName.value = String(form.get(FIELD));
  return ownName.value;
}

export function OwnName() {
  return (
    <input
      name={FIELD}
      required
      maxLength={24}
      autocomplete="nickname"
      defaultValue={ownName.peek()}
      aria-label={say.online.yourName}
      placeholder={say.online.yourName}
    />
  );
}
