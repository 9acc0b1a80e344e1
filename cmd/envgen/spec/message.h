#pragma once

#include <glib.h>

/* A field's value in Protocol Buffers' binary form: the bytes of a message or a text, or else a
 * number. Reading stops at whatever is damaged. */
typedef struct {
    const char *bytes;
    size_t size;
    guint64 number;
} Message;

/* Moves MESSAGE past its next field of that NUMBER, if it has one. */
gboolean message_take(Message *message, unsigned number, Message *value);

/* The first field of that NUMBER, or an empty one. */
Message message_field(Message message, unsigned number);

/* That field as a new string. */
char *message_text(Message message, unsigned number);

#define EACH_FIELD(name, message, number)                                                          \
    for (Message name##_rest = (message), name; message_take(&name##_rest, number, &(name));)
