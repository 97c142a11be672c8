import { Disconnected, type Problem } from "@spawnite/client";
import { useEffect, useEffectEvent, useState } from "react";
import { messageOf, problemOf } from "../../session/replies.ts";
import { useEditor, useStatus } from "../context.ts";

/** Why a form's request failed, if it did. */
export interface Failure {
  /** In the editor's words. */
  refusal?: string;
  /** Set if it was the daemon that refused. */
  problem?: Problem;
  /** The field that it is about, if any. */
  field?: string;
}

/** A mistake in one field that the form finds for itself. */
export class FieldError extends Error {
  readonly field: string;

  constructor(field: string, message: string) {
    super(message);
    this.field = field;
  }
}

export function failureOf(error: unknown): Failure {
  const problem = problemOf(error);
  // A parameter may be a path, such as `clearing.radius`.
  const field = error instanceof FieldError ? error.field : problem?.parameter?.split(".")[0];
  return { refusal: messageOf(error), problem, field };
}

const SETTLE_MS = 80;
const RETRY_MS = 1000;

/**
 * The daemon's answer to what a form holds, asked one at a time as that changes. The last `answer` stays
 * in sight until the next, and `isCurrent` says whether it is to this request. One that the daemon did not
 * answer is asked again.
 */
export function useAnswer<Request, Answer>(request: Request, ask: (request: Request) => Promise<Answer>) {
  const key = JSON.stringify([request, useIsConnected()]);
  const [last, setLast] = useState<{ key: string; answer?: Answer; failure?: Failure; isLost?: boolean }>();
  const [isAsking, setAsking] = useState(false);
  const isCurrent = last?.key === key;
  const askNow = useEffectEvent(async () => {
    setAsking(true);
    const outcome = await ask(request).then(
      (answer) => ({ answer }),
      (error) => ({ failure: failureOf(error), isLost: error instanceof Disconnected }),
    );
    setLast((before) => ({ answer: before?.answer, key, ...outcome }));
    setAsking(false);
  });
  useEffect(() => {
    if (isAsking || (isCurrent && !last?.isLost)) return;
    const timer = setTimeout(() => askNow(), isCurrent ? RETRY_MS : SETTLE_MS);
    return () => clearTimeout(timer);
  }, [isCurrent, isAsking, last]);
  const failure = isCurrent ? last.failure : undefined;
  return { answer: last?.answer, ...failure, isCurrent: isCurrent && failure === undefined };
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
  const [refused, setRefused] = useState<{ key: string; failure: Failure }>();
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
      setRefused({ key, failure: failureOf(error) });
    }
    setBusy(false);
  };
  return { submit, isBusy, ...(refused?.key === key ? refused.failure : undefined) };
}

const useIsConnected = () => useStatus(({ connection }) => connection === "open");

const FIELDS = ["name", "size", "cell", "seed", "relief", "clearing"] as const;
export type Refusals = Partial<Record<(typeof FIELDS)[number] | "other", string>>;

/** The first of these failures, under the field that it is about. */
export function byField(...failures: Failure[]): Refusals {
  const { refusal, field } = failures.find((failure) => failure.refusal !== undefined) ?? {};
  return refusal === undefined ? {} : { [FIELDS.find((name) => name === field) ?? "other"]: refusal };
}
