import { Banner, Button } from "../components/index.ts";
import { useGateway } from "../lib/gateway.ts";
import { navigate } from "../lib/route.ts";
import { bridge } from "../lib/transport.ts";

/** What the desktop app has told the user, until they have seen it. It shows while the gateway is down too. */
export function Messages() {
  const messages = useGateway(({ desktop }) => desktop?.messages);
  return messages?.map(({ id, title, body, route }) => {
    function close(goTo?: string) {
      if (goTo) navigate(goTo);
      void bridge?.markSeen(id);
    }
    const actions = (
      <>
        {route && (
          <Button size="small" onClick={() => close(route)}>
            Open
          </Button>
        )}
        <Button size="small" onClick={() => close()}>
          Dismiss
        </Button>
      </>
    );
    return (
      <Banner key={id} tone="warn" title={`${title}.`} actions={actions}>
        {body}
      </Banner>
    );
  });
}
