from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.urls import path, reverse_lazy
from django.views.i18n import set_language

from eventsense_site.accounts import joining, tokens, views
from eventsense_site.accounts.forms import SignInForm

sign_in = auth_views.LoginView.as_view(template_name="accounts/sign_in.html", form_class=SignInForm)
new_password = auth_views.PasswordResetConfirmView.as_view(
    template_name="accounts/new_password.html", post_reset_login=True, success_url=reverse_lazy("events")
)

urlpatterns = [
    path("sign-in/", sign_in, name="login"),
    path("sign-in/<int:pk>/<token>/", views.sign_in_once, name="sign-in-once"),
    path("sign-out/", auth_views.LogoutView.as_view(), name="logout"),
    path("account/", views.account, name="account"),
    path("account/tokens/", tokens.api_tokens, name="api-tokens"),
    path("reset/", views.ResetView.as_view(), name="reset"),
    path("reset/<uidb64>/<token>/", new_password, name="password_reset_confirm"),
    path("join/<slug:token>/", joining.join, name="join"),
    path("language/", login_not_required(set_language), name="set_language"),
]
