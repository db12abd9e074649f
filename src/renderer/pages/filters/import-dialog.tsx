import { useState } from "react";
import { ApiError } from "../../../shared/api/errors.ts";
import { MAX_FILTER_FILE_BYTES } from "../../../shared/api/filters.ts";
import { Banner, Button, Dialog, Field, Loading } from "../../components/index.ts";
import { messageOf } from "../../lib/errors.ts";
import { plural } from "../../lib/format.ts";
import { call } from "../../lib/gateway.ts";
import { toast } from "../../lib/toasts.ts";
import { useQuery } from "../../lib/use-query.ts";
import { Report } from "./report.tsx";

const TYPING_PAUSE_MS = 400;
const JSON_START = /^\s*(?:\[\s*)?\{/;

export function ImportDialog({ onClose }: { onClose(): void }) {
  const [content, setContent] = useState("");
  const [replacing, setReplacing] = useState(false);
  const format = JSON_START.test(content) ? "omniroute-json" : "rtk-toml-v1";
  const { data, error, loading } = useQuery(
    "importFilters",
    { body: { action: "validate", content, format } },
    { enabled: content !== "", debounceMs: TYPING_PAUSE_MS },
  );
  const report = content && !loading && !error ? data : undefined;

  function edit(text: string) {
    setContent(text);
    setReplacing(false);
  }

  async function read(file?: File) {
    if (!file) return;
    if (file.size > MAX_FILTER_FILE_BYTES) toast(`${file.name} is larger than the limit of 1 MiB.`, "bad");
    else edit(await file.text());
  }

  async function install() {
    try {
      const body = { action: "install", content, format, overwrite: replacing } as const;
      const { filters, installedPath } = await call("importFilters", { body });
      toast(`Installed ${plural(filters.length, "filter")} as ${installedPath} in the data folder.`);
      onClose();
    } catch (refusal) {
      if (refusal instanceof ApiError && refusal.details?.[0]?.field === "overwrite") setReplacing(true);
      else toast(messageOf(refusal), "bad");
    }
  }

  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant={replacing ? "danger" : "primary"}
        disabled={!report?.passed || !report.filters.length}
        onClick={install}
      >
        {replacing ? "Replace" : "Install"}
      </Button>
    </>
  );
  return (
    <Dialog size="wide" title="Import filters" onClose={onClose} actions={actions}>
      <Field
        label="File"
        hint="RTK's filters.toml or OmniRoute's filters.json. Its filters will apply in every project."
      >
        <input type="file" accept=".toml,.json" onChange={(event) => read(event.target.files?.[0])} />
      </Field>
      <Field label="Content" error={content && !loading && error ? messageOf(error) : undefined}>
        <textarea
          className="mono"
          rows={10}
          spellCheck={false}
          placeholder="Or paste it here"
          value={content}
          onChange={(event) => edit(event.target.value)}
        />
      </Field>
      {loading && <Loading label="Checking" />}
      {report && <Report report={report} />}
      {report?.filters.length === 0 && <Banner tone="bad">This file has no filter that can run.</Banner>}
      {replacing && (
        <Banner tone="warn" title="You have installed a file already.">
          This one replaces all of its filters. A backup is kept beside it.
        </Banner>
      )}
    </Dialog>
  );
}
