import { type Draft, user } from "./case.ts";

const OPENING =
  "Hi there! I was wondering if you could please help me out with something. I think it is basically quite simple, but I would really appreciate it if you could take a careful look before we actually do anything.";
const CLOSING =
  "Just to be clear, I am not really an expert in this area, so please feel free to tell me if I have got something wrong. Thank you so much in advance for your help, I really do appreciate it!";

const message = (body: string) => [user(`${OPENING}\n\n${body}\n\n${CLOSING}`)];

export const PROSE: Draft[] = [
  {
    id: "negation",
    context: message(
      "We have three queues, which are called emails, invoices and thumbnails. It is perfectly fine to purge emails, and of course thumbnails can simply be made again, but please do not purge invoices under any circumstances.",
    ),
    question: "Which queue must be kept?",
    gold: "invoices",
    evidence: ["not purge invoices"],
  },
  {
    id: "correction",
    context: message(
      "The release was originally planned for Tuesday. As a matter of fact we then moved it to Wednesday, due to the fact that the audit ran late. Sorry, actually, I have just been told that it is Friday, not Wednesday.",
    ),
    question: "On which day is the release?",
    gold: "Friday",
    evidence: ["Friday, not Wednesday"],
  },
  {
    id: "exception",
    context: message(
      "In general, all of the regions should be upgraded at the same time in order to keep things simple, except for eu-north-1, which needs to wait until the contract has been signed. That includes us-east-2 and ap-south-1.",
    ),
    question: "Which region has to wait?",
    gold: "eu-north-1",
    evidence: ["except", "eu-north-1"],
  },
  {
    id: "bound",
    context: message(
      "At this point in time the upload form accepts pretty much anything. Going forward, a file should be at least 2 KB and at most 35 MB, and it would be really nice if the error message could mention both of those limits.",
    ),
    question: "What is the largest file allowed, in MB?",
    gold: "35",
    evidence: ["at most 35 MB"],
  },
  {
    id: "quoted-text",
    context: message(
      'The support team has asked for the banner to say exactly "Please just try again in a little while", and they were very particular about the wording, because it has already been translated into a number of languages.',
    ),
    question: "What must the banner say, word for word?",
    gold: "Please just try again in a little while",
  },
  {
    id: "order-of-steps",
    context: message(
      "There are a few things that need to happen. Obviously we have to restart the workers, but only after the cache has been flushed. And prior to flushing the cache, it is really important that you take a snapshot.",
    ),
    question: "Which comes first: restart, flush or snapshot?",
    gold: "snapshot",
    evidence: ["after", "snapshot"],
  },
  {
    id: "address",
    context: message(
      "For what it's worth, the old documentation is more or less useless at this point. The page that you really want is https://docs.example.com/v3/the-basics?tab=really-simple, which explains how the webhooks are signed.",
    ),
    question: "What is the address of the page on signing webhooks?",
    gold: "https://docs.example.com/v3/the-basics?tab=really-simple",
  },
  {
    id: "certainty",
    context: message(
      "We have looked at two suspects so far. I think the scheduler might possibly be leaking memory, although nobody has measured it. The resizer, on the other hand, is definitely leaking: we saw it in a heap dump.",
    ),
    question: "Which component is confirmed to leak?",
    gold: "resizer",
    evidence: ["resizer", "heap dump"],
  },
  {
    id: "spanish",
    context: [
      user(
        "Hola, ¿podrías por favor ayudarme con una cosa? Básicamente, la verdad es que tenemos dos tablas, clientes y pedidos. Me gustaría que vaciaras pedidos, pero no borres clientes bajo ningún concepto. ¡Muchas gracias de antemano!",
      ),
    ],
    question: "Which table must not be deleted? Give its name as written.",
    gold: "clientes",
    evidence: ["no borres clientes"],
  },
];
