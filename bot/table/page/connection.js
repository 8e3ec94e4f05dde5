/** The session, and requests that are repeated until the server answers. */

/** @import {Command, Reply} from "./types.js" */
import { pause } from "./dom.js";
import { keep, keyOf, recall } from "./memory.js";
import { language, say } from "./words.js";

const RETRY_AFTER = [300, 1000, 2000, 3000, 5000];
const PATIENCE_FOR_A_MOVE = 6000;
/** A deal or a hint may have to wait for the solver. */
const PATIENCE = 60_000;

/** The server has said no, and asking again would not help. The message is for the player. */
export class Refused extends Error {
  /**
   * @param {number} status
   * @param {string} why
   */
  constructor(status, why) {
    super(why);
    this.isClosed = status === 401;
    this.isBusy = status === 429;
  }
}

export class Connection {
  #session = recall("session");
  #onTrouble;

  /** @param {(why: string) => void} onTrouble Told when answers stop, and "" when they return. */
  constructor(onTrouble) {
    this.#onTrouble = onTrouble;
    // Another tab has signed out, or opened a newer link, which may be somebody else's.
    addEventListener("storage", ({ key }) => key === keyOf("session") && location.reload());
  }

  /** @param {string} link The secret in a link's fragment. */
  async redeem(link) {
    const nonce = crypto.getRandomValues(new Uint32Array(8)).join("-");
    const { body } = await this.#post("api/session", { link, nonce }, PATIENCE_FOR_A_MOVE);
    this.#session = body.session;
    keep("session", this.#session);
  }

  /** The browser forgets the session at once, even if the server cannot be told. */
  async signOut() {
    keep("session", "");
    keep("unsent", "");
    await this.#try("api/sign-out", {}, PATIENCE_FOR_A_MOVE).catch(() => null);
    this.#session = "";
  }

  /**
   * @param {Command} command
   * @returns {Promise<{body: Reply, repeated: boolean}>}
   */
  async send(command) {
    try {
      const patience = command.moves ? PATIENCE_FOR_A_MOVE : PATIENCE;
      return await this.#post("api/command", command, patience);
    } catch (error) {
      if (!(error instanceof Refused && error.isBusy && command.moves)) throw error;
      await pause(1000);
      return this.send(command);
    }
  }

  /**
   * Every request is safe to repeat: an action names the revision that it applies to.
   * @param {string} path
   * @param {object} request
   * @param {number} patience
   */
  async #post(path, request, patience) {
    for (let failures = 0; ; failures++) {
      const answer = await this.#try(path, request, patience).catch(() => null);
      if (answer && answer.status !== 503 && answer.status !== 408) {
        if (failures) this.#onTrouble("");
        if (answer.status !== 200) throw new Refused(answer.status, answer.body.error);
        return { body: answer.body, repeated: failures > 0 };
      }
      const cause = answer?.status === 503 && answer.body.error;
      this.#onTrouble(cause ? `${cause} ${say("tryingAgain")}` : say("offline"));
      await pauseUnlessOnline(RETRY_AFTER[Math.min(failures, RETRY_AFTER.length - 1)]);
    }
  }

  /**
   * Throws if there is no answer, or only a proxy's error page.
   * @param {string} path
   * @param {object} request
   * @param {number} patience
   */
  async #try(path, request, patience) {
    const response = await fetch(path, {
      method: "POST",
      headers: {
        Authorization: `Bearer ${this.#session}`,
        "Content-Language": language(),
        "Content-Type": "application/json",
      },
      body: JSON.stringify(request),
      signal: AbortSignal.timeout(patience),
    });
    return { status: response.status, body: await response.json() };
  }
}

/** @param {number} milliseconds */
function pauseUnlessOnline(milliseconds) {
  const online = new Promise((done) => {
    addEventListener("online", done, { signal: AbortSignal.timeout(milliseconds) });
  });
  return Promise.race([online, pause(milliseconds)]);
}
