"""`winsound` without an audio device."""

MB_OK = MB_ICONASTERISK = MB_ICONEXCLAMATION = MB_ICONHAND = MB_ICONQUESTION = 0
SND_ALIAS = SND_ASYNC = SND_FILENAME = SND_LOOP = SND_MEMORY = SND_NODEFAULT = SND_NOSTOP = SND_PURGE = 0


def ignore_sound(*arguments: object, **options: object) -> None:
    pass


Beep = MessageBeep = PlaySound = ignore_sound
