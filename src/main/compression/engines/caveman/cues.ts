// Words that give away dictated or quoted wording. All languages' apply to every message, since an instruction and its
// wording often differ in language. A false alarm costs a few tokens. Each entry is a pattern; `*` is any word ending.

/** The message is about wording, which may stand anywhere in it. */
export const ABOUT_WORDING = [
  "verbatim|literally|word(?:s|ing|ed)?|reword*|rephras*|paraphras*|translat*|proofread*|spell*|typos?|grammar|tone",
  "phras*|sentences?|paragraphs?|quote[sd]?|slogan|tagline|greeting|banners?|captions?|toasts?|tooltips?|footer",
  "headline|heading|subject line|placeholder|labels?|titles?|occurrences?|above|as written|as is|polite*|rude|sounds?",
  "(?:does|do) [^.!?\\n]{1,80} mean|meaning|is what|friendl*|(?:in)?formal|polish|rewrite(?! (?:the|this|it|an?|our|my) )|draft|shorter|shorten|english|spanish|french|german|portuguese|inglés|español|inglês|português|anglais|français|englisch|deutsch|inglese|italiano|английск*|inggris",
  "exactly (?:this|these|that|as|like|so)|(?:is|as|was) (?:the|my|our) (?:\\w+ )?(?:text|message|string|reply|copy|line)",
  "(?:put|use|add|send|post|paste|append|insert|write|show|display|save) (?:this|that|these|those)(?: (?:in|on|as|to|into|at|for)|(?=[.:\\n]))",
  "(?:put|post|paste) it (?:up|on)|(?:goes|belongs) on|motto|testimonials?|bio|blurb|faq|announcement|disclaimer|empty state",
  "(?:this|that) (?:goes|belongs)|please (?:wait|try again|enter|sign|log in|contact|come|stand by|hold)|hello,? world|dear",
  "trad[uú][czi]*|traduç*|literalmente|textual*|tal cual|palabras?|palavras?|frases?|párrafos?|parágrafos?|redac*|reformul*",
  "ortogr*|erratas?|etiquetas?|rótulos?|títulos?|letrero|cartel|pie de página|rodapé|saludo(?= (?:de|del|a|por|en) )|saudação|lo anterior|acima",
  "apariciones|ocurrencias|ocorrências|exac?tamente (?:esto|así|isto|isso|assim)|(?:hola|olá),? mundo",
  "(?:pon|usa|añade|agrega|escribe|envía|coloque|use|adicione|escreva|envie) (?:esto|eso|isto|isso)",
  "mots?|libellés?|titres?|bannière|bandeau|infobulle|pied de page|orthographe|paragraphes?|ci-dessus|tel quel|formulation",
  "exactement (?:ceci|ça|cela)|(?:mets|utilise|ajoute|écris|envoie) (?:ceci|ça|cela)",
  "(?:ü|ue)bersetz*|w[oö]rt(?:e|es|er|lich|laut)?|formulier*|umformul*|s[aä]tze?|absatz|beschrift*|überschrift|titel",
  "fußzeile|begrüßung|rechtschreib*|tippfehler|vorkommen|genau (?:so|das|dies*)|hallo,? welt|obige*",
  "parol[ae]|frasi|paragraf*|etichett[ae]|titol[oi]|piè di pagina|occorrenz[ae]|qui sopra|esattamente (?:così|questo)",
  "перев[еоё]д*|перевести|дословно|слов[оа]?|фраз*|формулир*|переформул*|предложени*|абзац*|надпис*|заголов*|баннер*",
  "подпис[ьи]|опечат*|вхождени*|приветстви*|выше|именно так",
  "terjemah*|menerjemah*|kata|kata-kata|kalimat*|frasa|judul*|spanduk|ejaan|persis|di atas",
  "翻译|译成|译为|原样|原文|一字不|措辞|文案|文字|的字|文本|字样|英文|中文|这句|那句|句子|这段话|短语|标题|标签|横幅|公告|提示语|欢迎语|问候语|页脚|润色|错别字|上面|以上",
  "翻訳|訳して|[英和]訳|文言|文面|文章|文字列|テキスト|メッセージを?[「にはと]|そのまま|一字一句|ラベル|タイトル|見出し|バナー|フッター|挨拶|添削|校正|上記",
  "置換|置き換え|検索|探して|書き換え|[とに](?:表示|出力|変更|変え|書い|返信|返して)|という|って(?:書|表示|出)",
];

/** Wording may follow. A verb counts only where no ordinary object comes next. */
export const INTRODUCES_WORDING = [
  "say|says|saying|reads|(?:should|must|to|will) read(?! (?:the|an?|from|it|them) )|repl(?:y|ies)|respond*|answer with|greet*",
  "texts?|(?<!(?:this|long|late) )messages?|strings?|(?:an?|this|the) (?:\\w+ )?(?:note|notice|comment|description|warning|prompt|line|entry|email|mail)|sms|called|titled|named|entrada|entrée|eintrag|llamad[oa]|chamad[oa]|intitulée?",
  "replac*|grep|search(?:es|ing)? (?:\\w+ ){0,3}for|look for|contain(?:s|ing)?|mentions?|appears?(?! (?:that|to) )|the following|as follows|like (?:this|so)|below",
  "(?:find|locate|print|echo|display|output|type|count)(?:s|ing)?(?= )(?! (?:the|an?|out|why|what|how|it|them|my|our|is|of|and) )",
  "(?:should|must|will) see|(?:deb|dev)\\p{L}{1,4} ver|doi(?:t|vent) voir|sehen|slide|(?:to|for) (?:the |our )?(?:customer|visitor|boss|team)s?|al? (?:los )?(?:cliente|usuario)s?|pop-?up|dialog|modal|alert|bot|(?:new|the|this) copy(?! of)|sign-?off|(?<!(?:the|an?|last|this|that|not|n['’]t) )(?:commit (?:\\S+ )?(?:with|as|using)|name|rename|call it)",
  "(?:end|start|begin|finish|open|close|sign)(?:s|ing)? (?:off )?with|goodbye|thank(?:s|ing)? (?:people|them|the|users?|customers?)|equals?|asserts?|expect(?:s|ed)?|(?:which|what) files? ha(?:s|ve)",
  "(?:tell|slack|email|ping|let) (?!me )\\p{L}+ (?:know )?that|told|wrote|(?:post|announce|publica|anuncia|publique|annonce) (?:\\S+ ){0,4}(?:that|que)",
  "(?:termin|acab|emp[ie]|comien|começ|commen|fini|inizi)\\p{L}{1,6} (?:con|com|par)|заканчива*|начина*|diakhiri|diawali|ucapan",
  "(?:con|com|par|avec|mit) (?:muchas|gracias|muito|obrigad*|merci|vielen|danke|grazie)",
  // A text may follow the place that it is for.
  "(?:for|on|to) (?:the|our|my) (?:\\w+ ){0,2}(?:(?:home)?page|(?:web)?site|screen|blog|newsletter|readme|changelog)(?=[.\\n])",
  "set (?:\\S+ ){1,5}to|(?:be|is|with|exactly) (?:this|so|these)(?=[.\\n])",
  "(?:add|append|put|write|insert) (?:to|in|into|on|at|down)|tell (?:them|him|her|the \\w+|users?|customers?|everyone)|such as|for example",
  "(?:to|with|as|for|of|is|be|writes?|shows?|logs?|returns?|answers?|sends?|put|add|in) (?:I think|I would|hello|hi|hey|thanks|thank you|welcome|please(?! the ))",
  "di(?:ga|gan|ce|cen|z|zem|zer|le|les)|decir|textos?|mensajes?|mensage[mn]s?|cadenas?|aviso|comentario|comentário|correo|e-mail|respond[ae]*",
  "re?emplaz*|sustitu*|substitu*|troque|contien*|conteng*|cont[eé]m|contenha*|lo siguiente|o seguinte|a seguir|por exemplo|por ejemplo|(?:así|assim|esto|isto)(?=[.\\n])",
  "(?:busca|buscar|busque|procure|encuentra|encontre|imprim[ae]|muestr[ae]|mostre|exiba|escrib[ae]|escreva|pon|ponga)(?= )(?! (?:el|la|los|las|un|una|o|os|as|um|uma) )",
  "dis(?:e|ent|-leur|-lui)|dit(?!,| plus| préc| en passant)|textes?|chaînes?|commentaire|courriel|remplac*|réponds?|contient|contenant|suivante?s?|ci-dessous|par exemple|(?:ceci|ainsi|comme ça)(?=[.\\n])",
  "(?:cherche[rz]?|recherche[rz]?|trouve[rz]?|affiche[rz]?|écri(?:s|re|vez))(?= )(?! (?:le|la|les|un|une|des) )",
  "sag(?:t|en)|lauten?|lautet|steh(?:t|en)|(?![ck]on)*text|*meldung|(?<!(?:lange|späte) )nachricht|hinweis|kommentar|zeichenkette|ersetz*|such(?:e|en)?|antworte|enth[aä]lt*|folgende*|erschein*|anzeig*",
  "dic[ae]|test[oi]|messaggi*|string[ah]e?|avviso(?!,)|commento|sostitu*|rispondi|seguente|(?:cerca|trova|stampa|mostra|scrivi)(?= )(?! (?:il|lo|la|i|gli|le|un|una|uno) )",
  "текст*|сообщени*|строк[ауи]|комментари*|письм*|замени*|найди*|найти|поищи*|ищи|ответь*|выведи*|напиши*|написано|содерж*|следующ*",
  "teks*|pesan*|tulis*|bertuliskan|berbunyi|ganti*|cari*|balas*|berisi|berikut*|komentar",
  "替换|换成|改成|改为|设为|设置为|搜索|查找|找到|找出|显示|输出|打印|回复|写上|写着|写成|提示|消息|信息|字符串|注释|内容|如下|以下|下面|句话|结尾|开头",
  "お礼|一言|こう|以下|次の|下記|メッセージ|コメント",
];

/** In one sentence with such a word, these may mean the text before it. */
export const POINTS_BACK = [
  "(?:this|that|these|those)(?! (?:the|it|we|you|I|they) )|previous|preceding|first",
  "es[ot]o?|es[ea]|est[ea]|anterior|is[st]o|ess[ea]|ceci|cela|ça|cet?|cette|voilà|précédente?|das(?= (?:ist|soll|als|in|auf) )|dies*|so soll",
  "quest[oa]|quell[oa]|precedente|эт(?:о|от|у|им)|предыдущ*|ini|itu|tadi",
  "这|那|把|将|これ|それ|この|その",
];

/** Once a message is under way, a sentence that opens so is more likely for someone else, unless it asks for an agent's work. */
export const ADDRESSES_ANOTHER = [
  "hello|hi|hey|sorry|welcome|hola|perdona|disculp*|olá|oi|desculp*|bonjour|désolée?|hallo|entschuldig*|ciao|scusa*|привет|извини*|halo|maaf",
  "(?:please|kindly)(?!,? (?:also |just |basically )?(?:add|fix|refactor|implement|debug|test|explain|investigate|look|take a look|help me|tell me|let me|show me|" +
    "review|check|update|write (?:an?|the|some|tests)|rewrite|create|remove|rename|move|run|make|keep|ensure|handle|go ahead|do not|don['’]t)\\b(?![^.!?\\n]{0,80}\\b(?:your|our|us|again|later)\\b))",
  "por favor(?!,? (?:añad|agreg|arregl|corri[gj]|refa[ct]|implement|expli|revis|ayúdame|adicion)(?![^.!?\\n]{0,80} (?:tus?|sus?|seus?|suas?) ))",
  "s['’]il (?:te|vous) pla[iî]t|veuillez|bitte|per (?:favore|cortesia)|пожалуйста|mohon|silakan",
  "(?:请|麻烦)[你您](?![帮给把在先修检分解添加看])|您好|你好|抱歉|お手数|恐れ入り|申し訳|こんにちは",
];

/** Near the end of a line, these may mean the lines after it. */
export const POINTS_AHEAD = [
  "this|these|next|est[eoa]s?|isto|ceci|cet?|cette|dies*|quest[oa]|эт(?:о|от|у)|ini",
  "这|この|これ",
];

/** With a capital in the middle of a sentence, these start another speaker's. */
export const OPENS_WORDING = [
  "We|You|Your|Our|The|This|It|In|Please|Thanks?|Hello|Hi|Hey|Sorry|Welcome|Good|Have|See|Let|Just|Basically|Actually|Would|Could|Due|As",
  "Por|Gracias|Muchas|Hola|Bienvenid*|Estamos|Lo|Obrigad*|Olá|Bem|Merci|Bonjour|Bienvenue|Veuillez|Nous|Votre|Désolé",
  "Bitte|Danke|Vielen|Hallo|Willkommen|Wir|Grazie|Ciao|Benvenut*|Per|Спасибо|Пожалуйста|Привет|Добро|Мы|Terima|Halo|Mohon|Tolong|Selamat",
];

/** The word after one of these may be the start of what is to be edited. */
export const EDITS = [
  "chang(?:e|ing)|remov(?:e|ing)|delet(?:e|ing)|drop|strip|cut|swap|shorten|avoid|ban|flag|prefer|us(?:e|ing)|writ(?:e|ing)|instead of",
  "cambi[ae]r?|quit[ae]r?|elimin[ae]r?|borr[ae]r?|evit[ae]r?|usar?|mud(?:e|ar)|remov(?:a|er)|changer|supprimer?|enlève|éviter?|utiliser?",
  "ändere|entferne|lösche|vermeide|streiche|verwende|rimuovi|togli|убери|удали|измени|избегай|hapus|ubah|hindari",
];
export const QUANTIFIERS = "every|each|all|any|the|cada|todos los|todos os|chaque|tous les|jedes|alle|ogni|все|semua";
