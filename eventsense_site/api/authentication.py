from django.contrib.auth.models import User
from rest_framework.authentication import TokenAuthentication
from rest_framework.exceptions import AuthenticationFailed

from eventsense_site.models import ApiToken


class BearerAuthentication(TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, ApiToken]:
        token = ApiToken.objects.select_related("user").filter(hashed=ApiToken.hash(key), user__is_active=True).first()
        if token is None:
            raise AuthenticationFailed("The token is unknown, or has been revoked.")
        return token.user, token
