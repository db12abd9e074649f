import { Card, PageHeader } from "../../components/index.ts";
import { AgentList } from "./agent-list.tsx";
import { OtherClients } from "./other-clients.tsx";
import { ProjectModes } from "./project-modes.tsx";

export function Agents() {
  return (
    <>
      <PageHeader title="Agents" description="Point your coding agents at Pith. Each keeps its own key or login." />
      <Card
        flush
        title="On this computer"
        description="Pith changes only its own keys in an agent's settings. It takes them out when it quits, and puts them back when it starts."
      >
        <AgentList withModes />
      </Card>
      <ProjectModes />
      <OtherClients withModes />
    </>
  );
}
