/** How the page reaches the table service. Paths are those of the HTTP routes, without `api/`. */

export interface Channel {
  /** Closes it without calling `onClose`. */
  close(): void;
}

export interface ChannelListener<Message> {
  onMessage(message: Message): void;
  /** `code` is a WebSocket close code. From 4000 up, the service refused the channel. */
  onClose(code: number): void;
}

export interface Transport {
  /** Rejects only if the service cannot be reached. */
  fetch(path: string, init: RequestInit): Promise<Response>;
  /** Opens a channel for what the service announces. `hello` is the one message that the page sends on it. */
  listen<Message>(path: string, hello: object, listener: ChannelListener<Message>): Channel;
}
