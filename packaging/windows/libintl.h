/* GLib will not build without gettext. None of its messages reach an author, so this stands in. */
#pragma once

#ifndef LC_MESSAGES
#define LC_MESSAGES 1729
#endif

#define FORMAT(place) __attribute__((format_arg(place)))
char *gettext(const char *text) FORMAT(1);
char *dgettext(const char *domain, const char *text) FORMAT(2);
char *dcgettext(const char *domain, const char *text, int category) FORMAT(2);
char *ngettext(const char *one, const char *several, unsigned long count) FORMAT(1) FORMAT(2);
char *dngettext(const char *domain, const char *one, const char *several, unsigned long count)
    FORMAT(2) FORMAT(3);
char *textdomain(const char *domain);
char *bindtextdomain(const char *domain, const char *folder);
char *bind_textdomain_codeset(const char *domain, const char *codeset);
#undef FORMAT
