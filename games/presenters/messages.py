from config.lib.refusals import mask_rude_name_in_message
from games.models import Message
from games.presenters.views import Json


def describe_message(message: Message) -> Json:
    return {
        "number": message.number,
        "user": message.user_id,
        "name": message.user.name,
        "bot": message.user.is_bot,
        "text": mask_rude_name_in_message(message.text) or None,
        "emote": message.emote or None,
        "version": message.version,
        "at": message.at,
    }
