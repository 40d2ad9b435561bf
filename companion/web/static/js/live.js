// The pushed view, and getting it back after a phone sleeps, the Wi-Fi drops or the device restarts.

import { page } from "./page.js";
import { ask } from "./requests.js";

const SILENCE_MS = 12000; // the device says something every five seconds
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;

export class Live {
  #receive;
  #socket;
  #timer;
  #holding = false;
  #attempt = 0;
  #retry = FIRST_RETRY_MS;

  /** ``receive`` gets each view, and whether it is the first on its connection. */
  constructor(receive) {
    this.#receive = receive;
    // A socket that slept can look open for minutes, so a page that wakes does not trust it.
    document.addEventListener("visibilitychange", () => document.hidden || this.connect());
    addEventListener("online", () => this.connect());
  }

  async connect() {
    this.#hangUp();
    const attempt = ++this.#attempt;
    // A refused socket does not say why, so this request is what finds out that the phone must pair.
    const setup = await ask("setup", { patience: LONGEST_RETRY_MS }).catch(() => null);
    if (attempt !== this.#attempt) return;
    if (!setup) return this.#lost();
    Object.assign(page, { setup, paired: true });
    this.#listen();
  }

  /** While any page holds the game, the computer player and hands-free scoring wait. */
  holdGame(holding) {
    if (holding === this.#holding || this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#holding = holding;
    this.#socket.send(holding ? "in a dialog" : "");
  }

  #listen() {
    let first = true;
    this.#holding = false;
    this.#socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/api/live`);
    this.#socket.onclose = () => this.#lost();
    this.#socket.onmessage = ({ data }) => {
      this.#expectMore();
      if (!data) return;
      this.#retry = FIRST_RETRY_MS;
      page.connected = true;
      this.#receive(JSON.parse(data), first);
      first = false;
    };
    this.#expectMore();
  }

  #expectMore() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
  }

  #lost() {
    this.#hangUp();
    page.connected = false;
    page.draw();
    if (!page.paired) return;
    this.#timer = setTimeout(() => this.connect(), this.#retry);
    this.#retry = Math.min(2 * this.#retry, LONGEST_RETRY_MS);
  }

  #hangUp() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }
}
