"""A push as a Firebase message, for Android, Apple and the web at once."""

import json
from typing import Any

from games.notify.channels.base import Letter
from games.notify.news import News
from games.notify.wording import TEXTS, TITLE


def message_for(letter: Letter) -> Any:
    from firebase_admin import messaging

    news, device, badge = letter
    key, seconds = news.key, news.seconds_left
    message = messaging.Message(
        data=news.data,
        android=messaging.AndroidConfig(
            collapse_key=key,
            priority="high",
            ttl=seconds,
            notification=messaging.AndroidNotification(tag=key),
        ),
        apns=messaging.APNSConfig(
            {"apns-collapse-id": key, "apns-expiration": str(int(news.expires.timestamp()))},
            messaging.APNSPayload(messaging.Aps(sound="default")),
        ),
        webpush=messaging.WebpushConfig(
            {"Topic": key, "TTL": str(seconds)},
            notification=messaging.WebpushNotification(tag=key),
        ),
        **{device.push_kind: device.push_address},
    )
    if not device.push_rich:
        message.notification = messaging.Notification(TITLE, TEXTS[news.type])
    elif news.words.key:
        _enrich(message, news, badge)
    else:
        message.notification = messaging.Notification(news.title, news.words.english)
    return message


def _enrich(message: Any, news: News, badge: int) -> None:
    """There is no common `notification`, since Android would show its body instead of the key's."""
    from firebase_admin import messaging

    title, key, args = news.title, news.words.key, list(news.words.args)
    message.data |= {
        "loc_key": key,
        "loc_args": json.dumps(args, ensure_ascii=False),
        "badge": str(badge),
    }
    # Android's `notification_count` is what one notification stands for, so it is no place for a
    # total.
    android = message.android.notification
    android.title, android.body_loc_key, android.body_loc_args = title, key, args
    android.channel_id = news.type.value
    apple = message.apns.payload.aps
    apple.alert, apple.badge = messaging.ApsAlert(title, loc_key=key, loc_args=args), badge
    web = message.webpush.notification
    web.title, web.body = title, news.words.english
