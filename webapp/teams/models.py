import uuid
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models
from django.urls import reverse


class Users(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> User:
        return self.get(email=(username or "").lower())


class User(AbstractBaseUser):
    email = models.EmailField("e-mail", unique=True)
    name = models.CharField(max_length=100)

    objects: ClassVar[Users] = Users()

    USERNAME_FIELD = "email"

    def __str__(self) -> str:
        return self.name


class Role(models.IntegerChoices):
    """Each role may do all that the ones before it may."""

    VIEWER = 1
    INVESTIGATOR = 2
    OWNER = 3


class Team(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    name = models.CharField(max_length=100)
    is_demo = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("home", args=[self.pk])


class Record(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    created_at = models.DateTimeField(auto_now_add=True)
    # Null where a command made it.
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")

    class Meta:
        abstract = True


class TeamRecord(Record):
    team = models.ForeignKey(Team, models.PROTECT)

    class Meta:
        abstract = True


class Membership(TeamRecord):
    user = models.ForeignKey(User, models.PROTECT)
    role = models.IntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["team", "user"], name="one_membership")]

    def __str__(self) -> str:
        return f"{self.user} in {self.team}"


class Token(TeamRecord):
    """Lets a program act as one member, in one team. It goes with the membership."""

    membership = models.ForeignKey(Membership, models.CASCADE)
    name = models.CharField(max_length=100)
    read_only = models.BooleanField()
    sha256 = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return self.name

    @property
    def role(self) -> int:
        return Role.VIEWER if self.read_only else self.membership.role


class Invitation(Record):
    """A link that works once. With no team, it makes the site's first account."""

    team = models.ForeignKey(Team, models.PROTECT, null=True)
    role = models.IntegerField(choices=Role)
    token_sha256 = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation as {self.get_role_display().lower()}"
