"""The routes' words, on top of the table service's."""

from vallum.i18n.catalogue import Catalogue

WORDS = Catalogue("vallum.tables", "vallum.service")
