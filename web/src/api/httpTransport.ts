import type { Transport } from "./transport";

/** HTTP and WebSocket, to the server that the page came from. */
export const httpTransport: Transport = {
  fetch: (path, init) => fetch(`api/${path}`, init),

  listen(path, hello, { onMessage, onClose }) {
    const socket = new WebSocket(new URL(`api/${path}`, location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => socket.send(JSON.stringify(hello));
    socket.onmessage = ({ data }) => onMessage(JSON.parse(data));
    socket.onclose = ({ code }) => onClose(code);
    return {
      close() {
        socket.onmessage = socket.onclose = null;
        socket.close();
      },
    };
  },
};
