// `askService(address, body)` sends a request to the site's service beside the page's own, and times the answer.
{
  const post = Worker.prototype.postMessage;
  let service;
  let requests = 0;
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.kind === "start") service = this;
    post.call(this, message, ...rest);
  };
  window.askService = (address, body) =>
    new Promise((resolve, reject) => {
      const [number, began] = [--requests, performance.now()];
      service.addEventListener("message", function listen({ data }) {
        if (data.number !== number) return;
        service.removeEventListener("message", listen);
        if (data.init?.status >= 400 || data.kind !== "answer") reject(new Error(data.body));
        else resolve({ answer: JSON.parse(data.body), seconds: (performance.now() - began) / 1000 });
      });
      const sent = new Blob(body ? [typeof body === "string" ? body : JSON.stringify(body)] : []);
      service.postMessage({ kind: "request", number, method: body ? "POST" : "GET", address, language: "en", body: sent });
    });
}
