import { TriangleAlert } from "lucide-preact";
import { browserStore } from "../../api/browserStore";
import { Dialog } from "../../ui/Dialog";
import { clearToast } from "../../ui/notices";
import { say } from "../../words";
import { SaveAll } from "./Backups";

/** While the browser does not store games, every page says so, and offers what the player can do. */
export function StoreNotice() {
  const { trouble, hasGames, isExplaining, isOff } = browserStore;
  if (!trouble.value && !isOff.value) return null;
  const canSave = hasGames.value || isOff.value;
  const explain = (shown: boolean) => () => {
    isExplaining.value = shown;
  };
  const goOn = () => {
    isOff.value = true;
    isExplaining.value = false;
    clearToast();
  };
  return (
    <>
      <button type="button" class="not-stored" onClick={explain(true)}>
        <TriangleAlert /> {say.storage.notStored}
      </button>
      {isExplaining.value && (
        <Dialog title={say.storage.title} kind="store-trouble" onClose={explain(false)}>
          {!isOff.value && trouble.value && <p>{say.storage.trouble[trouble.value]}</p>}
          <p>{isOff.value ? say.storage.isOff : say.storage.canGoOn}</p>
          <div class="buttons">
            {canSave && <SaveAll kind="primary" />}
            {!isOff.value && (
              <button type="button" class={`button ${canSave ? "" : "primary"}`} onClick={goOn}>
                {say.storage.goOn}
              </button>
            )}
          </div>
        </Dialog>
      )}
    </>
  );
}
