import { Card, PageHeader } from "../../components/index.ts";
import { AgentList } from "./agent-list.tsx";
import { OtherClients } from "./other-clients.tsx";
import { ProjectModes } from "./project-modes.tsx";

export default function Agents() {
  return (
    <>
      <PageHeader title="Agents" description="Point your coding agents at Pith. Each keeps its own key or login." />
      <Card
        flush
        title="On this computer"
        description="Pith adds a few keys to an agent's settings, and takes them out whenever it quits."
      >
        <AgentList withModes />
      </Card>
      <ProjectModes />
      <OtherClients withModes />
    </>
  );
}
