// A finger on the screen. Playwright has no drag by touch, and in Firefox no tap either.
import type { Page } from "playwright-core";

import { isFirefox } from "./browser.ts";

export interface Point {
  x: number;
  y: number;
}

/** Playwright does not publish the way to its WebDriver session. */
interface Inside {
  _connection: {
    toImpl(page: Page): {
      delegate: {
        _session: { sessionId: string; send(method: string, data: object): Promise<void> };
      };
    };
  };
}

/** It comes down on the first point, and leaves from the last. */
export async function touch(page: Page, first: Point, ...further: Point[]): Promise<void> {
  if (isFirefox) {
    const session = (page as unknown as Inside)._connection.toImpl(page).delegate._session;
    const move = ({ x, y }: Point): object => ({
      type: "pointerMove",
      x: Math.round(x),
      y: Math.round(y),
    });
    const [down, up] = [
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    const actions = [move(first), down, ...further.map(move), up];
    const finger = { type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions };
    return session.send("input.performActions", { context: session.sessionId, actions: [finger] });
  }
  if (further.length === 0) return page.touchscreen.tap(first.x, first.y);
  const device = await page.context().newCDPSession(page);
  await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first] });
  for (const point of further)
    await device.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
  await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await device.detach();
}
