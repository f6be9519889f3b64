"""The dialog with the QR code that pairs one phone or board."""

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QPixmap
from qrcode import QRCode

from mjcalc.i18n import _
from mjcalc.phones.pairing import Invitation
from mjcalc.phones.server import Server
from mjcalc.ui.shell import Shell
from mjcalc.ui.widgets.button import Button
from mjcalc.ui.widgets.dialog import Dialog
from mjcalc.ui.widgets.layout import STRETCH, column, label, row

_DOT_PIXELS = 7
_WATCH_MS = 500


def qr_picture(text: str) -> QPixmap:
    code = QRCode()
    code.add_data(text)
    dots = code.get_matrix()
    image = QImage(len(dots), len(dots), QImage.Format.Format_RGB32)
    for y, line in enumerate(dots):
        for x, is_dark in enumerate(line):
            image.setPixelColor(x, y, Qt.GlobalColor.black if is_dark else Qt.GlobalColor.white)
    return QPixmap.fromImage(image.scaled(image.size() * _DOT_PIXELS))


class PairingDialog(Dialog):
    """Shows a pairing code until it is used or too old. Closing the dialog withdraws the code."""

    def __init__(self, shell: Shell, server: Server, invitation: Invitation) -> None:
        code, self.url = server.invite(invitation)
        picture = label()
        picture.setPixmap(qr_picture(self.url))
        how = _("On the staff Wi-Fi, scan this with the camera. It is good once, for five minutes.")
        here = Button(
            _("Open it on this PC"), lambda: QDesktopServices.openUrl(QUrl(self.url)), "O"
        )
        is_board = invitation.kind == "board"
        if is_board:
            how = _("Open this address in the TV's browser. It is good once, for five minutes.")
        address = label(self.url.replace("/pair/", "\n/pair/"), "title" if is_board else "muted")
        super().__init__(
            shell,
            invitation.name,
            row(picture, (column(label(how, wrap=True), address, STRETCH), 1), gap=16),
            others=[here] if is_board else [],
            width=720,
        )
        self.finished.connect(lambda: server.invitations.withdraw(code))
        watch = QTimer(self, interval=_WATCH_MS)
        watch.timeout.connect(lambda: None if server.invitations.is_open(code) else self.accept())
        watch.start()
