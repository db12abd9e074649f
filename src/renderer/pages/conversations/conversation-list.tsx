import type { ConversationSummary } from "../../../shared/api/conversations.ts";
import { Badge, Card } from "../../components/index.ts";
import { folderName, formatTime, formatUsd, plural } from "../../lib/format.ts";
import { agentName } from "../../lib/names.ts";

export const titleOf = ({ agent, project }: ConversationSummary): string =>
  project ? folderName(project) : agentName(agent);

export function ConversationList({ conversations, shown }: { conversations: ConversationSummary[]; shown: string }) {
  return (
    <Card flush title="Recent" actions={<span className="hint">Saved</span>} className="conversation-list">
      <ul aria-label="Conversations">
        {conversations.map((conversation) => (
          <li key={conversation.id}>
            <a href={`#/conversations/${conversation.id}`} aria-current={conversation.id === shown || undefined}>
              <span className="strong truncate">{titleOf(conversation)}</span>
              <span className="numeric strong">
                {conversation.watchOnly ? <Badge tone="warn">watch only</Badge> : formatUsd(conversation.savedUsd)}
              </span>
              <span className="hint truncate">
                {agentName(conversation.agent)} · {plural(conversation.requests, "call")}
              </span>
              <span className="hint numeric">{formatTime(conversation.lastAt)}</span>
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}
