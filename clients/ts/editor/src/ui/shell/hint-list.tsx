import type { Hint } from "../../toolkit/tool.ts";

export function HintList({ hints }: { hints: Hint[] }) {
  return (
    <dl className="hints">
      {hints.map(([does, ...keys]) => (
        <div key={does}>
          <dt>{does}</dt>
          <dd>
            {keys.map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
