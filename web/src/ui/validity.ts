/** A browser words its complaints about a form in its own language, so they are given the page's words. */
import { say } from "../words";

function onField(type: string, complaint: (field: HTMLInputElement) => string) {
  const set = ({ target }: Event) => target instanceof HTMLInputElement && target.setCustomValidity(complaint(target));
  addEventListener(type, set, true);
}

onField("invalid", (field) => (field.validity.valueMissing ? say.browser.required : say.browser.invalid));
// A complaint holds up its form until it is withdrawn.
onField("input", () => "");
onField("blur", () => "");
