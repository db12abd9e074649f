import { describe, expect, test } from "vitest";
import { loadBuiltinPacks } from "../../../../src/main/catalog/rule-packs.ts";
import { runCaveman } from "../../../support/caveman.js";
import { shortenAll } from "../../../support/shorten.js";
import { PACK_LANGUAGES } from "../../../support/wordy.js";

const shorten = (text, intensity = "full") => runCaveman(text, { intensity }).text;

/**
 * `hello` goes before a message, and shows by going that the pack ran. `chatty` is shortened when it stands alone, and
 * must not be once an instruction in `before` or `after` makes it wording. `kept` has questions, doubts and set phrases
 * with another reading.
 */
const LANGUAGES = {
  en: {
    hello: "Hello! ",
    chatty: "I think we should wait due to the fact that it is late. Please keep the receipt. Thanks!",
    before: [
      "Set the footer to this. ",
      "Search the templates for ",
      "The popup needs new copy.\n",
      "Send Ana this:\n\n",
      "Something new for our pricing page. ",
      "The shop's disclaimer changes. ",
    ],
    after: ["\n\nTranslate to Polish.", " That is the message to show.", " Post it on Monday."],
    request: ["Could you please restart it?", "Could you restart it?"],
    kept: [
      "I was wondering if you could wipe the volume with that role.",
      "I was wondering if you could help, or whether it is beyond you.",
      "I was wondering if you would have noticed the leak.",
      "Can you check out other branches from there?",
      "Would you be able to revoke the keys?",
      "Could you possibly lose data that way?",
      "Quick question, drop the table before or after that",
      "Why did you go ahead and merge it?",
      "I want you to fix it and Sam to merge it.",
      "I'll restart the workers and please watch the queue.",
      "Line the jobs up in order to reflect their priority.",
      "Stop the writer and the reader in order to avoid a race.",
      "Is everything in order to ship by Friday?",
      "Widen the prior to cover the negative values.",
      "It gives null as a result of the lookup.",
      "Read the field in the event that the handler gets.",
      "Check that the job actually runs.",
      "The branches are basically identical, and it basically never fails.",
      "Kim and I think the queue is the cause.",
      "I believe the logs, not the dashboard.",
    ],
  },
  es: {
    hello: "¡Hola! ",
    chatty: "Cerramos debido a que es festivo y no hay nadie. Muchas gracias.",
    before: ["El cartel queda así. ", "Reemplaza en las plantillas ", "Envía a Ana:\n\n"],
    after: ["\n\nTradúcelo al polaco."],
    request: ["¿Podrías por favor reiniciar el servidor?", "¿Podrías reiniciar el servidor?"],
    kept: [
      "Me preguntaba si podrías vaciar el volumen con ese rol.",
      "Si fuera posible, lo haría yo, pero no tengo los permisos.",
      "El corte coincide con el fin de la línea y es un error.",
      "La función devuelve cero como resultado de la división y es raro.",
      "El script copia los datos y por favor borra el original.",
    ],
  },
  "pt-BR": {
    hello: "Olá! ",
    chatty: "Fechamos devido ao fato de que é feriado e não tem ninguém. Muito obrigado.",
    before: ["O rodapé fica assim. ", "Substitua nos modelos ", "Mande para a Ana:\n\n"],
    after: ["\n\nTraduza para o polonês."],
    request: ["Você pode por favor reiniciar isso?", "Você pode reiniciar isso?"],
    kept: [
      "Gostaria de saber se você pode apagar o volume com essa chave.",
      "Você poderia ter apagado a pasta sem querer?",
      "Isso não está de acordo com o objetivo de reduzir os custos.",
    ],
  },
  fr: {
    hello: "Bonjour ! ",
    chatty: "Nous fermons afin de faire des travaux dans les locaux. Merci beaucoup.",
    before: ["Le bandeau change. ", "Remplace dans les modèles ", "Envoie à Ana :\n\n"],
    after: ["\n\nTraduis en polonais."],
    request: ["Peux-tu s'il te plaît relancer les tests sur ce poste ?", "Peux-tu relancer les tests sur ce poste ?"],
    kept: [
      "Je me demandais si tu pouvais vider le volume avec ce rôle.",
      "Regarde ce thème et dis-moi s'il te plaît ou pas.",
      "Compare la date du jeton à l'heure actuelle et refuse les autres.",
    ],
  },
  de: {
    hello: "Hallo! ",
    chatty: "Wir schließen aufgrund der Tatsache, dass ein Feiertag ist. Vielen Dank!",
    before: ["Die Fußzeile wird neu. ", "Ersetze in den Vorlagen ", "Schick das an Ana:\n\n"],
    after: ["\n\nÜbersetze ins Polnische."],
    request: ["Kannst du bitte den Dienst neu starten?", "Kannst du den Dienst neu starten?"],
    kept: [
      "Ich wollte mal fragen, ob du das mit der Rolle löschen kannst.",
      "Bitte den Admin, die Tabelle zu löschen, weil wir das nicht dürfen.",
      "Das gilt bis zehn, und darüber hinaus ist es nicht definiert.",
    ],
  },
  it: {
    hello: "Ciao! ",
    chatty: "Chiudiamo a causa del fatto che è festa per tutti. Grazie mille!",
    before: ["Il titolo cambia. ", "Sostituisci nei modelli ", "Manda ad Ana:\n\n"],
    after: ["\n\nTraduci in polacco."],
    request: ["Puoi per favore riavviare questo servizio?", "Puoi riavviare questo servizio?"],
    kept: [
      "Mi chiedevo se potessi svuotare questo volume che è della prova.",
      "Ti dispiacerebbe perdere i dati che sono nella tabella?",
      "Chiudi gentilmente la connessione che è nella coda.",
    ],
  },
  ru: {
    hello: "Привет! ",
    chatty: "Мы закрыты для того, чтобы вы отдохнули. Большое спасибо!",
    before: ["Баннер будет новый. ", "Замени в шаблонах ", "Отправь Ане:\n\n"],
    after: ["\n\nПереведи на польский."],
    request: ["Можешь ли ты, пожалуйста, перезапустить это?", "Можешь ли ты перезапустить это?"],
    kept: [
      "Я думаю, что делать с этой таблицей.",
      "Удали всё, кроме того, что нужно для сборки.",
      "Это значение действительно только в тестах.",
    ],
  },
  id: {
    hello: "Halo! ",
    chatty: "Kami tutup agar supaya anda bisa istirahat dan pulang. Terima kasih.",
    before: ["Judulnya baru. ", "Ganti di semua templat ", "Kirim ke Ana:\n\n"],
    after: ["\n\nTerjemahkan ke bahasa Polandia."],
    request: ["Bisa tolong cek layanan yang ada di sana?", "Bisa cek layanan yang ada di sana?"],
    kept: [
      "Bisakah kamu menghapus volume itu dengan peran ini?",
      "Ini tidak sesuai dengan tujuan untuk menghemat biaya yang ada.",
    ],
  },
  zh: {
    hello: "你好！",
    chatty: "需要注意的是，我们今天不营业。非常感谢！",
    before: ["横幅要换新的。", "在模板里搜索，", "发给安娜：\n\n"],
    after: ["\n\n翻译成波兰语。"],
    request: ["能不能麻烦你重启我的服务？", "你能否重启我的服务？"],
    kept: ["预期是三次，实际上是五次。", "除此之外，我的代码都不要动。", "因为不知道失败的原因，我没有重试。"],
  },
  ja: {
    hello: "こんにちは！",
    chatty: "ちなみに、本日は休みです。ありがとうございます。",
    before: ["バナーを新しくします。", "画面にはこう出してください。", "アナに送って：\n\n"],
    after: ["\n\nポーランド語に翻訳して。"],
    request: ["再起動していただけませんでしょうか？", "再起動してくれますか？"],
    kept: [
      "その権限でボリュームを消していただけますか？",
      "どのような場合には失敗しますか。",
      "もしよろしければ、マージしてください。",
    ],
  },
};

describe.each(PACK_LANGUAGES)("in %s", (language) => {
  const { hello, chatty, before, after, request, kept } = LANGUAGES[language];

  test("a polite question loses its please and stays a question", () => {
    expect(shorten(request[0], "lite")).toBe(request[1]);
  });

  test.each(kept)("nothing but the greeting goes from %j", (text) => {
    expect(shorten(hello + text)).toBe(text);
  });

  test("the wording below is shortened as the writer's own", () => {
    expect(shorten(chatty, "lite").length).toBeLessThan(chatty.length);
  });

  test.each([...before.map((text) => text + chatty), ...after.map((text) => chatty + text)])(
    "wording stays, even at ultra, in %j",
    (text) => {
      expect(shorten(text, "ultra")).toContain(chatty);
    },
  );
});

test.each([
  ["I think the backup ran.", "IMO the backup ran."],
  ["I think we should be safe with that.", "IMO we should be safe with that."],
  ["It seems that the backup ran.", "Apparently the backup ran."],
  ["Creo que el respaldo terminó.", "Quizá el respaldo terminó."],
  ["If at all possible, keep the name.", "If possible, keep the name."],
  ["It would be great if you could export from the page.", "Ideally you could export from the page."],
  ["Would it be possible for you to wipe the volume?", "Are you able to wipe the volume?"],
  ["Would you mind taking the server down?", "Mind taking the server down?"],
  ["I was wondering if you could explain the crash.", "Could you explain the crash?"],
])("%j keeps its doubt, its option or its question", (text, shorter) => {
  expect(shorten(text, "lite")).toBe(shorter);
});

test.each([
  "Remove every in order to from the handbook.",
  "Where does due to the fact that come from?",
  "Make the kiosk friendly to guests. Please take a seat. Thank you.",
  "Users get Please verify it in order to go on. Why is that?",
  "Is this fine for my boss?\n\nI think we should wait. Thanks!",
  "Options for the menu:\n- Please choose\n- Thanks!",
  "Task: name the test fails as a result of the timeout",
])("wording that no noun announces stays in %j", (text) => {
  expect(shorten(text)).toBe(text);
});

test("the answer to a question about wording is wording", () => {
  const text = "I think we should wait due to the fact that it is late. Thanks!";
  const answer = (question) =>
    shortenAll(
      [
        { role: "assistant", text: question, turn: 0 },
        { role: "user", text, turn: 1 },
      ],
      { pipeline: [{ engine: "caveman" }], catalog: { packs: loadBuiltinPacks() } },
    ).last;
  expect(answer("The page is ready. What should the banner say?")).toBe(text);
  expect(answer("The page is ready. Shall I deploy it?")).toBe("We should wait because it is late.");
});
