"""Writes small PDFs with each piece of text at a given place, counted in points from the top left."""

import zlib

FONTS = {"plain": "Helvetica", "bold": "Helvetica-Bold", "italic": "Helvetica-Oblique", "code": "Courier"}
FONTS |= {"maths": "CMMI10"}
LETTER, SLIDE = (612, 792), (720, 405)
# Every letter of every font is this many ems wide, but for `i`, `l` and the like outside code.
WIDE, NARROW, NARROW_LETTERS = 0.6, 0.3, " iljtfr.,:;()[]'"


def width(text, size=10, font="plain"):
    return size * sum(NARROW if letter in NARROW_LETTERS and font != "code" else WIDE for letter in text)


class Page:
    def __init__(self, file, size, rotation):
        self.file, self.size, self.rotation = file, size, rotation
        self.marks = []

    def text(self, x, y, text, size=10, font="plain", setting=""):
        """Gives where it ends."""
        codes = "".join(f"{self.file.code(letter):02x}" for letter in text)
        self.marks.append(f"q BT {setting} /{font} {size} Tf {x} {self.size[1] - y} Td <{codes}> Tj ET Q")
        return x + width(text, size, font)

    def lines(self, x, y, text, size=10, font="plain"):
        for number, line in enumerate(text.split("\n")):
            if line:
                self.text(x, y + 1.2 * size * number, line, size, font)
        return self

    def rule(self, x, y, to_x, to_y):
        self.marks.append(f"0.4 w {x} {self.size[1] - y} m {to_x} {self.size[1] - to_y} l S")

    def curve(self, x, y, across, down):
        y = self.size[1] - y
        self.marks.append(f"{x} {y - down} m {x} {y} {x + across} {y} {x + across} {y - down} c f")

    def picture(self, x, y, across, down, colour="ff0000"):
        name = self.file.images.setdefault(colour, f"image{colour}")
        self.marks.append(f"q {across} 0 0 {down} {x} {self.size[1] - y - down} cm /{name} Do Q")


class Pdf:
    def __init__(self):
        self.pages, self.images, self.outline = [], {}, []
        # What each code shows, for letters beyond ASCII.
        self.letters = {}

    def page(self, size=LETTER, rotation=0):
        self.pages.append(Page(self, size, rotation))
        return self.pages[-1]

    def code(self, letter):
        return ord(letter) if " " <= letter <= "~" else self.letters.setdefault(letter, 0xC0 + len(self.letters))

    def content(self, is_locked=False):
        objects = [b"", b""]

        def add(body, stream=None):
            packed = b"" if stream is None else zlib.compress(stream)
            start = f"<<{body}>>" if stream is None else f"<<{body}/Filter/FlateDecode/Length {len(packed)}>>stream\n"
            objects.append(start.encode() + (b"" if stream is None else packed + b"\nendstream"))
            return f"{len(objects)} 0 R"

        pairs = "".join(f"<{code:02x}><{letter.encode('utf-16-be').hex()}>" for letter, code in self.letters.items())
        letters = add(
            "", f"1 beginbfrange<20><7e><0020>endbfrange {len(self.letters)} beginbfchar{pairs}endbfchar".encode()
        )
        fonts = "".join(f"/{name} {add(_font(name, letters))}" for name in FONTS)
        image = "/Subtype/Image/Width 2/Height 2/ColorSpace/DeviceRGB/BitsPerComponent 8"
        images = "".join(f"/{name} {add(image, bytes.fromhex(colour * 4))}" for colour, name in self.images.items())
        resources = add(f"/Font<<{fonts}>>/XObject<<{images}>>")
        pages = [
            add(
                f"/Type/Page/Parent 2 0 R/MediaBox[0 0 {page.size[0]} {page.size[1]}]/Rotate {page.rotation}"
                f"/Resources {resources}/Contents {add('', ' '.join(page.marks).encode())}"
            )
            for page in self.pages
        ]

        def outline(entries):
            link = ""
            for title, number, *inner in reversed(entries):
                after = f"/Next {link}" if link else ""
                link = add(f"/Title({title})/Dest[{pages[number - 1]}/Fit]{after}{outline(inner)}")
            return f"/First {link}" if link else ""

        objects[0] = f"<</Type/Catalog/Pages 2 0 R/Outlines {add(outline(self.outline))}>>".encode()
        objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{' '.join(pages)}]>>".encode()
        key = "<" + "ab" * 32 + ">"
        lock = f"/ID[<01><01>]/Encrypt {add(f'/Filter/Standard/V 1/R 2/P -4/O{key}/U{key}')}" if is_locked else ""
        content, table = bytearray(b"%PDF-1.4\n"), f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
        for number, body in enumerate(objects, start=1):
            table += f"{len(content):010} 00000 n \n"
            content += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        trailer = f"trailer<</Size {len(objects) + 1}/Root 1 0 R{lock}>>\nstartxref\n{len(content)}\n%%EOF"
        return bytes(content) + (table + trailer).encode()


def _font(name, letters):
    widths = " ".join(str(round(width(chr(code), 1000, name))) for code in range(32, 256))
    return (
        f"/Type/Font/Subtype/Type1/BaseFont/{FONTS[name]}/Encoding/WinAnsiEncoding"
        f"/FirstChar 32/LastChar 255/Widths[{widths}]/ToUnicode {letters}"
    )
