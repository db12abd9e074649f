// What any gateway that edits bodies must do at least: parse, serialise again and forward.
import { createServer } from "node:http";
import { Pool } from "undici";

const upstream = new Pool(process.argv[2]);

const server = createServer((request, response) => {
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", async () => {
    const body = JSON.stringify(JSON.parse(Buffer.concat(chunks).toString()));
    const reply = await upstream.request({ path: request.url, method: "POST", body });
    reply.body.pipe(response.writeHead(reply.statusCode, reply.headers));
  });
});
server.listen(0, "127.0.0.1", () => console.log(`listening on http://127.0.0.1:${server.address().port}`));
