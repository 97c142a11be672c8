import type { ComponentType } from "react";
import type { Form } from "../../state/workspace.ts";
import { useWorkspace } from "../context.ts";
import { ExportForm } from "../exchange/export-form.tsx";
import { ImportForm } from "../exchange/import-form.tsx";
import { PublishForm } from "../exchange/publish-form.tsx";
import { CreateForm } from "../forms/create-form.tsx";
import { GenerateForm, RegenerateForm } from "../forms/generate-form.tsx";
import { GoToForm } from "../forms/go-to-form.tsx";
import { ResizeForm } from "../forms/resize-form.tsx";
import { Palette } from "../palette/palette.tsx";
import { SendForm } from "../requests/send-form.tsx";

const FORMS: Record<Form, ComponentType> = {
  create: CreateForm,
  generate: GenerateForm,
  regenerate: RegenerateForm,
  resize: ResizeForm,
  send: SendForm,
  import: ImportForm,
  export: ExportForm,
  publish: PublishForm,
  "go-to": GoToForm,
  palette: Palette,
};

export function Forms() {
  const Open = useWorkspace(({ form }) => form && FORMS[form]);
  return Open && <Open />;
}
