"""What programs write among people's words, as regular expressions. A new language is one more line in each table."""

import re
from functools import cache

# Mail

WROTE = {
    "en": "wrote|writes",
    "es": "escribi[óo]",
    "de": "schrieb|geschrieben",
    "fr": "a\\s[ée]crit",
    "pt": "escreveu",
    "other": "ha scritto|schreef|geschreven|skrev|kirjoitti|napisał|pisze|napsal|yazdı|написал|пишет|写道|寫道|작성",
}
ON_DATE = {
    "en": "on|at|in a message dated",
    "es": "el|en",
    "de": "am",
    "fr": "le",
    "pt": "em|no dia|[àa]s?|n[oa]",
    "other": "il|op|den|dne|w dniu|στις|في|בתאריך|在",
}
ORIGINAL = {
    "en": "original message|reply message|original appointment",
    "es": "mensaje original",
    "de": "ursprüngliche nachricht|original-?nachricht",
    "fr": "message d['’]origine|message original|e?-?mail (?:d['’]origine|original)",
    "pt": "mensagem original",
    "other": "messaggio originale|oorspronkelijk bericht|исходное сообщение|原始邮件",
}
FORWARDED = {
    "en": "(?:begin )?forwarded message(?: from .{1,100}?)?|forwarded by .{1,100}?",
    "es": "(?:inicio del )?mensaje reenviado",
    "de": "(?:anfang der )?weitergeleiteten? nachricht",
    "fr": "(?:début du )?message (?:transféré|réexpédié)",
    "pt": "(?:início da )?mensagem (?:re)?(?:encaminhada|enviada)",
    "other": "(?:inizio )?messaggio inoltrato|(?:begin )?doorgestuurd bericht|пересылаемое сообщение|转发的?邮件",
}
FROM = {"en": "from", "es fr pt": "de|expéditeur", "de": "von", "other": "da|van|från|fra|od|от|kimden|发件人|差出人"}
SENT = {
    "en": "sent|date",
    "es": "enviado(?: el)?|fecha",
    "de": "gesendet|datum",
    "fr": "envoyé(?: le)?",
    "pt": "enviad[ao](?: em)?|data",
    "other": "inviato|verzonden|skickat|sendt|wysłano|отправлено|дата|gönderildi|发送时间|送信日時",
}
OTHER_FIELDS = {
    "en": "to|cc|bcc|subject|reply-to|importance|attachments",
    "es": "para|asunto|cco|datos adjuntos",
    "de": "an|betreff|kopie|anlagen",
    "fr": "[àa]|pour|objet|sujet|destinataire",
    "pt": "assunto|anexos",
    "other": "oggetto|aan|onderwerp|till?|ämne|emne|do|temat|кому|тема|kime|konu|收件人|主题|宛先|件名",
}
SIGN_OFFS = {
    "en": "(?:(?:with )?(?:very )?(?:kind|kindest|best|warm|warmest|many) )?(?:regards|wishes|thanks)(?: again)?|best"
    "|thank you|thx|cheers|(?:yours )?(?:sincerely|faithfully|truly)|yours|all the best|love|take care|rgds|br"
    "|thanks (?:and|&) regards|respectfully|warmly|(?:speak|talk) soon",
    "es": "(?:un )?(?:cordial )?(?:saludos?|abrazos?)(?: cordiales)?|atentamente|cordialmente"
    "|(?:muchas )?gracias|besos",
    "de": "(?:mit )?(?:(?:freundliche|beste|viele|liebe|herzliche|schöne)[nm]? )?gr[uü](?:ß|ss)(?:en?)?|mfg"
    "|[lv]g|danke",
    "fr": "(?:bien )?(?:cordialement|amicalement|à vous|à toi)|(?:\\w+ )?salutations|merci|bises|cdlt|bonne journée",
    "pt": "atenciosamente|(?:com os )?(?:melhores )?cumprimentos|(?:um )?abraços?|obrigad[oa]|abs|att|beijos",
    "other": "(?:cordiali|distinti) saluti|met vriendelijke groet(?:en)?|groeten|с уважением|mvh",
}
_DEVICES = (
    "iphone|ipad|ipod|android|samsung|galaxy|huawei|xiaomi|pixel|xperia|blackberry|windows|outlook|yahoo|aol|gmx"
    "|web\\.de|proton ?mail|smartphone|tablet|mobile|móvil|celular|telemóvel|téléphone|phone|handy|mobiltelefon"
)
_AFTER_DEVICE = r"(?:[ -][\w+®™&.()-]+){0,5}?\.?(?:[,.] (?:please )?(?:excuse|forgive) .{1,40})?(?: ?<http\S+>)?"
SENT_FROM = {
    "en": f"(?:sent (?:from|via|with|using)|get) (?:my |the )?(?:[\\w&,-]+ ){{0,3}}?(?:{_DEVICES}){_AFTER_DEVICE}",
    "es pt": "(?:enviad[oa] (?:desde|de|do|a partir d[oe]|con|com)|obtener|obter o|baixe o) (?:mi |meu |o meu )?"
    f"(?:[\\w&-]+ ){{0,3}}?(?:{_DEVICES}){_AFTER_DEVICE}",
    "de": f"(?:gesendet (?:von|mit)|(?:diese nachricht wurde )?von meinem) (?:[\\w&/-]+ ){{0,3}}?(?:{_DEVICES})"
    f"{_AFTER_DEVICE}|outlook für (?:ios|android) (?:beziehen|herunterladen){_AFTER_DEVICE}",
    "fr": "(?:envoyé (?:de|depuis|à partir de|avec)|télécharge[rz]|obtenir) (?:mon )?"
    f"(?:[\\w&'’-]+ ){{0,3}}?(?:{_DEVICES}){_AFTER_DEVICE}",
    "other": f"(?:inviato da|verstuurd vanaf mijn|verzonden vanaf mijn|отправлено с|发自我的) ?(?:{_DEVICES})",
}
# A gateway's or a list's lines. Each goes with the rest of its paragraph.
BANNERS = {
    "en": r"(?:caution|warning|external(?: e-?mail| sender)?)\W+.{0,60}(?:outside|external).{0,40}(?:organi[sz]ation"
    r"|company|sender|source|links)|(?:please )?(?:consider|think of) the environment before print"
    r"|this e-?mail has been (?:checked|scanned) (?:for viruses|by)|you don['’]t often get e-?mail from"
    r"|you (?:are receiving|received) this (?:message|e-?mail) because|to unsubscribe\b|virus-free\.",
    "es": "antes de imprimir,? (?:este|piens)|has recibido este mensaje porque|libre de virus\\."
    "|(?:precaución|atención): este (?:correo|mensaje).{0,40}(?:extern|fuera)",
    "de": "bitte denken sie an die umwelt|diese e-mail wurde (?:von .{1,50} )?auf viren|sie erhalten diese nachricht,"
    "|(?:achtung|vorsicht): diese (?:e-mail|nachricht).{0,40}(?:extern|außerhalb)",
    "fr": "(?:pensez à l['’]environnement|n['’]imprimez ce)|vous recevez ce message,? car|l['’]absence de virus dans"
    "|attention ?: ce(?:t e-mail| message| courriel).{0,40}(?:externe|extérieur)",
    "pt": "antes de imprimir,? pense|você recebeu es[st]a mensagem porque|este e-?mail foi (?:escaneado|verificado)"
    "|(?:cuidado|atenção): este e-?mail.{0,40}(?:extern|fora)",
}
FOOTER_OPENINGS = {
    "en": "(?:this|the|any) (?:e-?mail|message|communication|transmission|electronic|information|contents?|views)"
    "|if you (?:are not|have received)|confidential|disclaimer|(?:important |legal )?notice|privileged|please note",
    "es": "este (?:mensaje|correo|e-?mail)|(?:la|esta) informaci[óo]n|el contenido|aviso|si (?:usted )?(?:no es"
    "|ha recib)",
    "de": "diese (?:e-?mail|nachricht|mitteilung)|der inhalt|die (?:in dieser|information)|(?:wichtiger )?hinweis"
    "|vertraulichkeit|(?:wenn|sollten|falls) sie nicht",
    "fr": "ce (?:message|courriel|mail|courrier)|cet e-?mail|les informations|avis|avertissement|si vous n",
    "pt": "esta (?:mensagem|comunicação)|as informações|a informação|o conteúdo|se (?:você )?não (?:for|é)",
    "other": "questo messaggio|le informazioni|dit (?:bericht|e-mail)|de informatie",
}
# A paragraph needs one of these, which nobody writes to a friend,
FOOTER_SIGNS = {
    "en": "intended (?:recipient|addressee|(?:solely|only|exclusively) for|for the (?:sole |exclusive )?use)"
    "|(?:named|for the) (?:addressee|recipient)|received (?:this|it)(?: \\w+)?(?: -?\\w+)? (?:in error|by mistake)"
    "|(?:reached|come to) you (?:in error|by mistake)|(?:to|for) the addressee"
    "|legally privileged|do not necessarily (?:represent|reflect)|registered (?:in england|office)",
    "es": "no es el destinatario|(?:exclusiv|únic)\\w+ (?:a|para|de) (?:su|el|los) destinatario"
    "|recibido.{0,30}por error",
    "de": "(?:richtige|beabsichtigte|vorgesehene) (?:adressat|empfänger)|irrtümlich erhalten|rechtlich geschützt",
    "fr": "n['’]êtes pas (?:le )?destinataire|(?:intention|attention|usage) exclusi(?:f|ve) d|re[çc].{0,30}par erreur",
    "pt": "não (?:for|é|seja) o destinatário|exclusiv\\w+ (?:ao|do|a seu|para o).{0,6} destinatário"
    "|receb.{0,30}por (?:engano|erro)",
    "other": "ricevuto.{0,30}per errore|bestemd voor de geadresseerde",
}
# and one of these beside it. Four of these will do alone.
FOOTER_WORDS = {
    "en": "confidential|privileged|prohibited|unauthori[sz]ed|notify|delete|liability|disclos|company n|views|opinions",
    "es pt": "confidencia|privilegiad|prohibid|proibid|elimin|destru|apagu|remitente|remetente|notifi",
    "de": "vertraulich|unbefugt|unerlaubt|absender|vernichten|löschen",
    "fr": "confidenti|interdit|expéditeur|détruire|supprimer",
    "other": "riservat|mittente|vertrouwelijk|afzender",
}

# Chats. Each is a whole message, or a whole line of one.

CHAT_NOTICES = {
    "en": "this message was deleted(?: by admin.{0,80})?|you deleted this message(?: as admin)?"
    "|waiting for this message"
    "(?:\\. this may take a while)?|(?:missed|silenced) (?:group )?(?:voice|video) call|live location shared"
    "|\\[(?:deleted|removed)\\]|joined the server|pinned a message|started a thread"
    "|started a call that lasted [\\d,.]+ minutes?|changed the channel (?:name: .*|icon)",
    "es": "se eliminó este mensaje|eliminaste este mensaje|este mensaje (?:fue|ha sido) eliminado"
    "|esperando (?:el|este) "
    "mensaje(?:\\. .{1,40})?|(?:llamada de voz|videollamada)(?: grupal)? perdida|ubicación en tiempo real compartida",
    "de": "diese nachricht wurde gelöscht|du hast diese nachricht gelöscht|warte auf diese nachricht(?:\\. .{1,50})?"
    "|verpasster (?:gruppen-?)?(?:sprach|video)anruf|live-standort (?:wird )?geteilt",
    "fr": "ce message a été supprimé|vous avez supprimé ce message|en attente de ce message(?:\\. .{1,50})?"
    "|appel (?:vocal|vidéo)(?: de groupe)? manqué|(?:position|localisation) en direct partagée",
    "pt": "(?:es[st]a )?mensagem (?:foi )?(?:apagada|eliminada)|(?:você )?(?:apagou|eliminou) es[st]a mensagem"
    "|aguardando"
    " (?:esta )?mensagem(?:\\. .{1,60})?|(?:chamada|ligação) de (?:voz|vídeo) (?:perdida|não atendida)"
    "|localização (?:em tempo real|atual) (?:com)?partilhada",
    "other": "questo messaggio è stato eliminato|hai eliminato questo messaggio|dit bericht is verwijderd|(?:u"
    "|je) hebt "
    "dit bericht verwijderd|данное сообщение удалено|вы удалили данное сообщение|bu mesaj silindi|bu mesajı sildiniz"
    "|pesan ini (?:telah )?dihapus|anda menghapus pesan ini|ta wiadomość została usunięta|تم حذف هذه الرسالة",
}
ENCRYPTED = {
    "en": "messages (?:and calls|to this|you send).{0,50}end-to-end",
    "es": "los mensajes.{0,60}de extremo a extremo",
    "de": "nachrichten.{0,60}ende-zu-ende",
    "fr": "les messages.{0,60}de bout en bout",
    "pt": "as mensagens.{0,80}(?:de ponta a ponta|ponto a ponto)",
}
OMITTED = {
    "en": "(?:media|image|video|audio|sticker|gif|document|contact card|video note) omitted",
    "es pt": "(?:multim[eé]dia|imagen|imagem|v[ií]deo|[aá]udio|sticker|figurinha|gif|documento|(?:arquivo de )?mídia"
    "|archivo) (?:omitid|ocultad|ocult)[oa]|ficheiro não revelado",
    "de": "(?:medien|bild|video|audio|sticker|gif|dokument) (?:weggelassen|ausgeschlossen)",
    "fr": "(?:médias?|image|vidéo|audio|autocollant|sticker|gif|document) (?:omise?|absente?|retirée?|manquant)",
    "other": "media (?:omess[oi]|weggelaten)",
}
ATTACHED = {
    "en": "file attached",
    "es": "archivo adjunto",
    "de": "datei angehängt",
    "fr": "fichier joint",
    "pt": "(?:arquivo|ficheiro) anexado",
    "other": "file allegato|bestand bijgevoegd|dosya ekli|plik załączony|файл добавлен|файл прикреплен|file terlampir",
}
POLL = {"en": "POLL|EVENT", "es": "ENCUESTA|EVENTO", "de": "UMFRAGE", "fr": "SONDAGE", "pt": "ENQUETE|SONDAGEM"}
# In what would otherwise be taken for a sender's name.
GROUP_CHANGES = {
    "en": "(?:changed|created|set) (?:the |this )?(?:group|subject|community)",
    "es": "(?:cambi|cre)(?:ó|aste) (?:el|la) (?:asunto|nombre|grupo|descripción)",
    "de": "ha(?:s?t) (?:den|die) (?:betreff|gruppe)",
    "fr": "a(?:vez)? (?:créé|modifié|changé|remplacé) l",
    "pt": "(?:criou|mudou|alterou) [oa] (?:grupo|nome|assunto|descrição)",
}

ASSISTANTS = ("Meta AI",)

# Messenger and Instagram

YOU = {"en": "you", "es": "tú", "de": "du", "fr": "vous", "pt": "você"}
# After a participant's name.
DID = {
    "en": "sent (?:an attachment|a (?:link|photo|video|sticker|gif|voice message|(?:live )?location)|\\d+ photos)"
    "|shared a (?:story|post|reel|link|product)|unsent a message|liked a message|reacted .{1,12} to your message"
    "|missed (?:your|a) (?:video )?(?:call|chat)(?: from .*| with .*)?|called you|(?:started|joined) (?:a|an"
    "|the) (?:video "
    "|audio )?(?:call|chat)|(?:named|left|created|joined) the group.*|(?:added|removed) .* (?:to|from) the group"
    "|changed the (?:group photo|(?:chat )?theme.*)|(?:set|cleared) (?:the|your|his|her|their)(?: own)? nickname.*"
    "|set the (?:emoji|quick reaction) to .*|pinned a message|created a poll.*|voted for .* in the poll.*"
    "|waved at .*|are now connected on messenger|can now (?:message and )?call each other.*",
    "es": "(?:envió|enviaste|ha enviado|has enviado) (?:un archivo adjunto|un enlace|una foto|un v[ií]deo|un sticker)"
    "|(?:anuló|anulaste) el envío de un mensaje|reaccionó con .{1,12} a tu mensaje|compartió una historia"
    "|(?:abandonó|salió d)e?l? (?:el )?grupo|te llamó|perdió tu llamada",
    "de": "has?t (?:einen anhang|einen link|ein foto|ein video|einen sticker) gesendet|has?t eine story geteilt"
    "|hat mit .{1,12} auf deine nachricht reagiert|has?t die gruppe (?:verlassen|.* genannt)|hat deinen anruf verpasst",
    "fr": "a(?:vez)? envoyé (?:une pièce jointe|un lien|une photo|une vidéo|un sticker)|a partagé une story"
    "|a réagi (?:par |avec )?.{1,12} à votre message|a(?:vez)? (?:quitté|nommé) le groupe.*|a manqué votre appel",
    "pt": "enviou (?:um anexo|um link|uma foto|um vídeo|uma figurinha)|compartilhou um story|saiu do grupo"
    "|reagiu com .{1,12} à sua mensagem|perdeu (?:a )?sua (?:chamada|ligação)",
}
# With no name before it.
DONE = {
    "en": "liked a message|reacted .{1,12} to your message|the (?:video |audio )?(?:call|chat) ended"
    "|(?:video|audio) (?:call|chat) ended|this poll is no longer available|say hi to your new facebook friend.*",
    "es": "(?:le gustó|te gustó|indicó que le gusta) un mensaje|reaccionó con .{1,12} a tu mensaje"
    "|(?:enviaste|has enviado) un archivo adjunto",
    "de": "gefällt eine nachricht|hat eine nachricht mit .gefällt mir. markiert"
    "|hat mit .{1,12} auf deine nachricht reagiert",
    "fr": "a aimé un message|a réagi (?:par |avec )?.{1,12} à votre message",
    "pt": "curtiu uma mensagem|reagiu com .{1,12} à sua mensagem",
}
EDITED = {"en": "edited", "es pt": "editad[oa]", "de": "bearbeitet", "fr": "modifié"}

# An iPhone's reaction arrives by SMS as these words and the other person's message in quotation marks.
TAPBACKS = {
    "en": "Liked|Loved|Disliked|Laughed at|Emphasi[sz]ed|Questioned|Reacted .{1,12} to|Removed an? .{1,30} from",
    "es": "Le (?:gustó|gusta|encantó|encanta|hizo gracia)|No le gustó|Se rió de",
    "de": "Gefällt(?: nicht)?:?",
    "fr": "A (?:aimé|adoré|ri de)|Aime|Adore",
    "pt": "Curtiu|Amou|Riu de|Não curtiu|Gostou de",
}

PAGE = {
    "en": "page|pg|p|of",
    "es pt": "p[áa]gina|p[áa]g|de",
    "de": "seite|s|von",
    "fr": "sur",
    "other": "di|van|стр|страница|из",
}
# Words that are joined to the next by a hyphen which the writer typed.
HYPHENATED = {
    "en": "well|self|half|ill|non|so|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|long|short|full|e",
    "fr": "peut|est|celui|celle|moi|lui|vingt|rendez|au",
    "pt": "segunda|terça|quarta|quinta|sexta|bem|guarda",
}


def either(*tables: dict[str, str]) -> str:
    return "(?:" + "|".join(phrases for table in tables for phrases in table.values()) + ")"


@cache
def pattern(expression: str) -> re.Pattern[str]:
    """Compiled on first use: all the tables together would take longer than reading a small file."""
    return re.compile(expression, re.IGNORECASE)
