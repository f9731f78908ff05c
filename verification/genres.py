GENRES = {
    "e-mail": "E-mail",
    "chat": "Chat",
    "post": "Post",
    "essay": "Essay",
    "prose": "Prose",
    "verse": "Verse",
    "code": "Code",
    "other": "Other",
}
