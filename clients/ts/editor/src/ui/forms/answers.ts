import { Disconnected } from "@spawnite/client";
import { useEffect, useEffectEvent, useState } from "react";
import { messageOf } from "../../session/replies.ts";
import { useEditor, useStatus } from "../context.ts";

const SETTLE_MS = 80;
const RETRY_MS = 1000;

/**
 * The daemon's answer to what a form holds, asked one at a time as that changes. The last `answer` stays
 * in sight until the next, and `isCurrent` says whether it is to this request. One that the daemon did not
 * answer is asked again.
 */
export function useAnswer<Request, Answer>(request: Request, ask: (request: Request) => Promise<Answer>) {
  const key = JSON.stringify([request, useIsConnected()]);
  const [last, setLast] = useState<{ key: string; answer?: Answer; refusal?: string; isLost?: boolean }>();
  const [isAsking, setAsking] = useState(false);
  const isCurrent = last?.key === key;
  const askNow = useEffectEvent(async () => {
    setAsking(true);
    const outcome = await ask(request).then(
      (answer) => ({ answer }),
      (error) => ({ refusal: messageOf(error), isLost: error instanceof Disconnected }),
    );
    setLast((before) => ({ answer: before?.answer, key, ...outcome }));
    setAsking(false);
  });
  useEffect(() => {
    if (isAsking || (isCurrent && !last?.isLost)) return;
    const timer = setTimeout(() => askNow(), isCurrent ? RETRY_MS : SETTLE_MS);
    return () => clearTimeout(timer);
  }, [isCurrent, isAsking, last]);
  const refusal = isCurrent ? last.refusal : undefined;
  return { answer: last?.answer, refusal, isCurrent: isCurrent && refusal === undefined };
}

/**
 * Sends a form once and closes it, unless `send` gives false. A refusal keeps it open, and stands until the
 * request changes or the daemon is back.
 */
export function useSubmission<Request>(
  request: Request,
  send: (request: Request) => Promise<unknown>,
  { staysOpen = false } = {},
) {
  const { workspace } = useEditor().stores;
  const key = JSON.stringify(request);
  const isConnected = useIsConnected();
  const [isBusy, setBusy] = useState(false);
  const [refused, setRefused] = useState<{ key: string; text: string }>();
  useEffect(() => {
    if (isConnected) setRefused(undefined);
  }, [isConnected]);
  const submit = async () => {
    setBusy(true);
    setRefused(undefined);
    try {
      const isSent = (await send(request)) !== false;
      if (isSent && !staysOpen) workspace.setState({ form: undefined });
    } catch (error) {
      setRefused({ key, text: messageOf(error) });
    }
    setBusy(false);
  };
  return { submit, isBusy, refusal: refused?.key === key ? refused.text : undefined };
}

const useIsConnected = () => useStatus(({ connection }) => connection === "open");

export type Refusals = Partial<
  Record<"name" | "size" | "cell" | "seed" | "relief" | "clearing" | "other", string>
>;

/** A refusal under the field that it is about, which the daemon's words begin with or name. */
export function byField(refusal: string | undefined): Refusals {
  if (refusal === undefined) return {};
  const field =
    refusal.match(/^(size|cell|seed|relief|clearing)\b/)?.[1] ??
    (/\bnames?\b/.test(refusal) ? "name" : "other");
  return { [field]: refusal };
}
