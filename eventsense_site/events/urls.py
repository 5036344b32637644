from django.urls import include, path

from eventsense_site.events import members, sharing, views

of_an_event = [
    path("settings/", views.event_settings, name="event-settings"),
    path("settings/refit/", views.refit, name="event-refit"),
    path("settings/erase/", views.erase, name="event-erase"),
    path("settings/delete/", views.delete, name="event-delete"),
    path("people/", members.members, name="members"),
    path("people/<int:pk>/", members.change_member, name="member"),
    path("people/invitations/<int:pk>/", members.withdraw_invitation, name="invitation-withdraw"),
    path("people/link/", members.share_summary, name="summary-link"),
]

urlpatterns = [
    path("", views.event_list, name="events"),
    path("new/", views.new_event, name="event-new"),
    path("shared/<slug:token>/", sharing.shared_summary, name="shared-summary"),
    path("events/<slug:slug>/", include(of_an_event)),
]
