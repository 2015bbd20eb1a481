from django.contrib.auth.admin import GroupAdmin
from django.contrib.auth.models import Group

from accounts.models import Report, User
from games.models import Game
from moderation.admin.games import GameAdmin
from moderation.admin.lists import ActionAdmin, AnnouncementAdmin, WordAdmin
from moderation.admin.reports import ReportAdmin
from moderation.admin.site import StaffSite
from moderation.admin.users import UserAdmin
from moderation.models import Action, Announcement, Word

site = StaffSite(name="admin")
site.register(Report, ReportAdmin)
site.register(User, UserAdmin)
site.register(Game, GameAdmin)
site.register(Action, ActionAdmin)
site.register(Word, WordAdmin)
site.register(Announcement, AnnouncementAdmin)
site.register(Group, GroupAdmin)
