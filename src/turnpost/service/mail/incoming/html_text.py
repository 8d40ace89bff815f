"""HTML as plain text, with its quotations and rules marked as plain mail marks them."""

import re
from typing import Any

from inscriptis import get_text
from inscriptis.css_profiles import CSS_PROFILES
from inscriptis.html_properties import Display
from inscriptis.model.config import ParserConfig
from inscriptis.model.css import CssParse
from inscriptis.model.html_element import HtmlElement
from inscriptis.model.tag import CustomHtmlTagHandlerMapping

# Tables and lists are read as plain blocks, and margins ignored: laying them out gains nothing
# here, and lets a few bytes of HTML ask for gigabytes of spaces.
_LAID_OUT = ("table", "tr", "td", "th", "ul", "ol", "li")
_HARMLESS_STYLE = re.compile(r"\b(?:display|white-space) ?: ?[a-z-]+")
_XML_DECLARATION = re.compile(r"<\?xml[^<>]*>?")


def text_of(markup: str) -> str:
    blocks = {tag: HtmlElement(display=Display.block) for tag in (*_LAID_OUT, "hr")}
    unhandled = dict.fromkeys(_LAID_OUT)
    handlers = CustomHtmlTagHandlerMapping(
        unhandled | {"blockquote": _quote, "hr": _rule}, unhandled
    )
    # The default profile would split a word at each <span>.
    config = ParserConfig(CSS_PROFILES["strict"] | blocks, custom_html_tag_handler_mapping=handlers)
    config.attribute_handler.attribute_mapping = {"style": _style}
    text: str = get_text(_XML_DECLARATION.sub("", markup), config)
    return text


def _style(style: str, element: Any) -> None:
    CssParse.attr_style(";".join(_HARMLESS_STYLE.findall(style.lower())), element)


def _quote(state: Any, _attributes: object) -> None:
    _own_line(state, ">")
    state.tags[-1].display = Display.none


def _rule(state: Any, _attributes: object) -> None:
    _own_line(state, "-----")


def _own_line(state: Any, text: str) -> None:
    element = state.tags[-1]
    if element.display != Display.none:
        element.canvas.flush_inline()
        element.write(text)
        element.canvas.flush_inline()
