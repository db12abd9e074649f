import type { ConversationSummary } from "../../../shared/api/conversations.ts";
import { Card } from "../../components/index.ts";
import { folderName, formatTime, formatUsd, plural } from "../../lib/format.ts";

export const titleOf = ({ agent, project }: ConversationSummary): string =>
  project ? `${folderName(project)} · ${agent}` : agent;

export function ConversationList({ conversations, shown }: { conversations: ConversationSummary[]; shown: string }) {
  return (
    <Card flush title="Recent" className="conversation-list">
      <ul aria-label="Conversations">
        {conversations.map((conversation) => (
          <li key={conversation.id}>
            <a href={`#/conversations/${conversation.id}`} aria-current={conversation.id === shown || undefined}>
              <span className="strong truncate">{titleOf(conversation)}</span>
              <span className="numeric">{formatUsd(conversation.savedUsd)}</span>
              <span className="hint truncate">
                {formatTime(conversation.lastAt)} · {plural(conversation.requests, "call")}
              </span>
              <span className="hint numeric">saved</span>
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}
