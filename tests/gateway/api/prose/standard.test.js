import { expect, test } from "vitest";
import { startPith } from "../../../support/gateway.js";

const SHORTENED = {
  "Please keep the old column until the next release is out.": "Keep the old column until the next release is out.",
  "I think we should split the importer before it grows again.": "We should split the importer before it grows again.",
  "Basically, the worker actually stops when the queue is empty.": "The worker stops when the queue is empty.",
  "We need a lock in order to stop the double charge on a retry.":
    "We need a lock to stop the double charge on a retry.",
  "The page went blank as a result of an exception in the router.":
    "The page went blank because of an exception in the router.",
  "Would you mind reviewing the migration before the release?": "Can you review the migration before the release?",
  "If you could possibly avoid a schema change, that would be great.": "Could you avoid a schema change?",
  "Task: Please add a health check in order to detect a stuck worker.":
    "Task: Add a health check to detect a stuck worker.",
  "Task:\nPlease add a health check to the worker that hangs at night.":
    "Task:\nAdd a health check to the worker that hangs at night.",
  "Creo que deberíamos dividir el importador en dos partes, por favor.":
    "Deberíamos dividir el importador en dos partes.",
  "Básicamente, el proceso en realidad se para cuando la cola crece.": "El proceso se para cuando la cola crece.",
  "Usamos una cola con el fin de suavizar la carga del servidor.":
    "Usamos una cola para suavizar la carga del servidor.",
  "El disco se llenó como resultado de la depuración del servicio.":
    "El disco se llenó debido a la depuración del servicio.",
  "¿Te importaría revisar la migración antes del lanzamiento?": "¿Puedes revisar la migración antes del lanzamiento?",
  "Si fuera posible, ¿podrías evitar un cambio en el esquema?": "¿Podrías evitar un cambio en el esquema?",
  "Ajoute un verrou afin d'éviter les doublons, s'il te plaît. Merci !": "Ajoute un verrou pour éviter les doublons.",
  "Crie uma cópia com o objetivo de não perder os dados, por favor.": "Crie uma cópia para não perder os dados.",
};

test.each([
  ["nothing else set", {}],
  ["the language defaults saved too", { languageConfig: { enabled: false, autoDetect: true, enabledPacks: ["en"] } }],
])("mode standard shortens filler, wordy phrases and politeness with %s", async (_, settings) => {
  const pith = await startPith({ settings: { defaultMode: "standard", ...settings } });
  for (const [content, shorter] of Object.entries(SHORTENED)) {
    const { sent } = await pith.send("/v1/chat/completions", { model: "gpt-5", messages: [{ role: "user", content }] });
    expect(sent.messages[0].content).toBe(shorter);
  }
});
