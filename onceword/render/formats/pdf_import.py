"""Pages of other PDF files, put into ours as they are: their text and curves stay so."""

import re
from collections.abc import Mapping
from contextlib import ExitStack, closing
from hashlib import sha256
from io import BytesIO

import pypdfium2 as pdfium

from onceword.core.pdfium import opened_pdf
from onceword.render.drawing import PdfPage

_IDENTIFIER = re.compile(rb"/ID\s*\[\s*<[0-9A-Fa-f]*>\s*<[0-9A-Fa-f]*>\s*\]")


def with_imported(data: bytes, imported: Mapping[int, PdfPage]) -> bytes:
    """The PDF, with these in the place of the pages at their indices."""
    file = BytesIO()
    with opened_pdf(data) as document, ExitStack() as held:
        files = {each.data for each in imported.values()}
        sources = {each: held.enter_context(opened_pdf(each)) for each in files}
        for index, (box, source, at) in imported.items():
            width, height = document.get_page_size(index)
            document.del_page(index)
            with (
                closing(document.new_page(width, height, index)) as page,
                closing(sources[source].page_as_xobject(at, document)) as form,
            ):
                shown = form.as_pageobject()
                shown.transform(pdfium.PdfMatrix().translate(box.x, height - box.bottom))
                page.insert_obj(shown)
                page.gen_content()
        document.save(file)
    # PDFium makes up an identifier at random. It stands after all that is found by its offset.
    body, keyword, trailer = file.getvalue().rpartition(b"trailer")
    name = sha256(body).hexdigest()[:32].encode()
    return body + keyword + _IDENTIFIER.sub(b"/ID[<%s><%s>]" % (name, name), trailer)
