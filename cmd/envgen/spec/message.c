#include "spec/message.h"

enum { WIRE_NUMBER = 0, WIRE_8_BYTES = 1, WIRE_BYTES = 2, WIRE_4_BYTES = 5 };

static gboolean take_number(Message *message, guint64 *number)
{
    *number = 0;
    for (unsigned shift = 0; shift < 64 && message->size; shift += 7) {
        guchar byte = (guchar)*message->bytes++;
        message->size--;
        *number |= (guint64)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return TRUE;
    }
    return FALSE;
}

gboolean message_take(Message *message, unsigned number, Message *value)
{
    for (guint64 tag = 0; take_number(message, &tag);) {
        guint64 wire = tag % 8, given = 0;
        gboolean is_fixed = wire == WIRE_8_BYTES || wire == WIRE_4_BYTES;
        gboolean has_number = wire == WIRE_NUMBER || wire == WIRE_BYTES;
        if (!is_fixed && !(has_number && take_number(message, &given)))
            return FALSE;
        guint64 size = wire == WIRE_BYTES     ? given
                       : wire == WIRE_8_BYTES ? 8
                       : wire == WIRE_4_BYTES ? 4
                                              : 0;
        if (size > message->size)
            return FALSE;
        *value = (Message){message->bytes, size, given};
        message->bytes += size;
        message->size -= size;
        if (tag / 8 == number)
            return TRUE;
    }
    return FALSE;
}

Message message_field(Message message, unsigned number)
{
    Message value;
    return message_take(&message, number, &value) ? value : (Message){"", 0, 0};
}

char *message_text(Message message, unsigned number)
{
    Message text = message_field(message, number);
    return g_strndup(text.bytes, text.size);
}
