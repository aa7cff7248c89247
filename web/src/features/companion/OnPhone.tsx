import { useSignal } from "@preact/signals";
import { Smartphone } from "lucide-preact";
import { browserStore } from "../../api/browserStore";
import { serverInfo } from "../../api/serverInfo";
import { Dialog } from "../../ui/Dialog";
import { say } from "../../words";
import { SharedLink } from "../online/Invite";
import { NeedsServer } from "../online/NeedsServer";

/** `to` is what the phone is given: `table/ID` or `deck/ID`. */
export function OnPhone({ to }: { to: string }) {
  const open = useSignal(false);
  const show = (shown: boolean) => () => {
    open.value = shown;
  };
  if (!serverInfo.value.host) return null;
  return (
    <>
      <button type="button" class="tool keyboard-only" onClick={show(true)}>
        <Smartphone /> <span>{say.companion.onPhone}</span>
      </button>
      {open.value && (
        <Dialog title={say.companion.onPhone} onClose={show(false)}>
          {browserStore.isUsed ? (
            <NeedsServer purpose="phone" />
          ) : (
            <SharedLink
              route={`${to.replace("/", "s/")}/link`}
              about={say.companion.onPhoneAbout}
              label={say.online.ownLink}
            />
          )}
        </Dialog>
      )}
    </>
  );
}
