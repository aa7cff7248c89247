/** What the static site says about itself. In the served page all this is empty. */
import { failure, hasUpdate, install, isStarting, progress, worksOffline } from "../browser/site";
import { say } from "../words";

const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

function Button({ label, onClick, kind = "" }: { label: string; onClick: () => void; kind?: string }) {
  return (
    <button type="button" class={`button ${kind}`} onClick={onClick}>
      {label}
    </button>
  );
}

/** A dialog has one of its own, since nothing behind it can be pressed. */
export function Loading() {
  if (failure.value)
    return (
      <div class="site-status failed" role="alert">
        <p>{say.site.failures[failure.value.kind]}</p>
        <Button label={say.site.tryAgain} kind="primary" onClick={failure.value.retry} />
      </div>
    );
  const bytes = progress.value;
  if (!bytes && !isStarting.value) return null;
  const label = bytes ? say.site.downloading(megabytes(bytes.received), megabytes(bytes.total)) : say.site.starting;
  return (
    <div class="site-status loading">
      <p>{label}</p>
      {bytes ? (
        <progress key="bytes" aria-label={label} value={bytes.received} max={bytes.total} />
      ) : (
        <progress key="unknown" aria-label={label} />
      )}
    </div>
  );
}

export function SiteStatus() {
  if (!hasUpdate.value || failure.value || progress.value || isStarting.value) return <Loading />;
  const putOff = () => {
    hasUpdate.value = false;
  };
  return (
    <div class="site-status update" role="status">
      <p>{say.site.update}</p>
      <Button label={say.site.later} onClick={putOff} />
      <Button label={say.site.reload} kind="primary" onClick={() => location.reload()} />
    </div>
  );
}

/** For the foot of the home page. */
export function AppOffer() {
  if (!worksOffline.value && !install.value) return null;
  return (
    <p class="app-offer">
      {worksOffline.value && <span data-offline>{say.site.worksOffline}</span>}
      {install.value && <Button label={say.site.install} onClick={install.value} />}
    </p>
  );
}
