"""The server's words, on top of those of the shared routes."""

from vallum.i18n.catalogue import Catalogue

WORDS = Catalogue("vallum.tables", "vallum.service", "vallum.server")
