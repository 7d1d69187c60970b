"""What every back-office list and form has in common."""

from typing import Any, TypeVar, cast

from django.contrib import admin, messages
from django.db import models
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.errors import Refusal
from leagues.core.access import clubs_of
from leagues.core.searching import Search
from leagues.core.wording import words
from leagues.models import Club, Role, User
from leagues.web.submitting import show_refusal

Row = TypeVar("Row", bound=models.Model)


class ClubFilter(admin.SimpleListFilter):
    """Django's own filter would list every club of the installation."""

    title = _("club")
    parameter_name = "club"

    def __init__(self, request: HttpRequest, params: Any, model: Any, model_admin: Any) -> None:
        self.club_path = model_admin.club_path
        super().__init__(request, params, model, model_admin)

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        clubs = [(str(club.pk), club.name) for club in clubs_of(request.user)]
        return clubs if len(clubs) > 1 else []

    def queryset(self, request: HttpRequest, queryset: QuerySet[Row]) -> QuerySet[Row]:
        chosen = [pk for pk, _name in self.lookup_choices if pk == self.value()]
        return queryset.filter(**{f"{self.club_path}__in": chosen}) if self.value() else queryset


class ReadOnlyAdmin(admin.ModelAdmin[Row]):
    """Staff see the rows of their own clubs, which `club_path` leads to."""

    club_path = "club"
    actions = None
    view_on_site = False
    show_facets = admin.ShowFacets.NEVER

    def within(self, request: HttpRequest, least: Role) -> QuerySet[Row]:
        clubs = clubs_of(request.user, least).values("pk")
        return super().get_queryset(request).filter(**{f"{self.club_path}__in": clubs})

    def get_queryset(self, request: HttpRequest) -> QuerySet[Row]:
        return self.within(request, Role.SCORER)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Row], search_term: str
    ) -> tuple[QuerySet[Row], bool]:
        """As in every other search box. Each word may be in any of the `search_fields`."""
        words = [Search(word) for word in search_term.split()]
        texts = {
            field: list(queryset.order_by().values_list(field, flat=True).distinct())
            for field in (self.search_fields if words else ())
        }
        for word in words:
            holds_it = Q()
            for field, values in texts.items():
                holds_it |= Q(**{f"{field}__in": [v for v in values if v and word.finds(v)]})
            queryset = queryset.filter(holds_it)
        return queryset, False

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        several = clubs_of(request.user).count() > 1
        return [column for column in self.list_display if several or column != "club"]

    def has_view_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return request.user.is_active

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return False

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_change_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        return self.has_change_permission(request, obj)

    def history_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        raise Http404


class ServiceAdmin(ReadOnlyAdmin[Row]):
    """Saves and deletes through `store` and `remove`, and shows their refusals in the form."""

    least_role = Role.DIRECTOR

    def store(self, row: Row, changes: dict[str, Any], user: User) -> None:
        raise NotImplementedError

    def editor(self, request: HttpRequest, row: Row | None) -> str | None:
        """The address of the feature's own page for this, where there is one."""
        return None

    def club_page(self, request: HttpRequest, route: str) -> str:
        """Someone with several clubs chooses one first."""
        clubs = clubs_of(request.user, self.least_role)
        return reverse(route, args=[clubs[0].slug]) if len(clubs) == 1 else reverse("staff:home")

    def remove(self, row: Row, user: User) -> None:
        raise NotImplementedError

    def has_change_permission(self, request: HttpRequest, obj: Row | None = None) -> bool:
        if obj is None:
            return clubs_of(request.user, self.least_role).exists()
        return self.within(request, self.least_role).filter(pk=obj.pk).exists()

    def get_readonly_fields(self, request: HttpRequest, obj: Row | None = None) -> list[str]:
        fixed = ["club"] if obj and self.club_path == "club" else []
        return [*super().get_readonly_fields(request, obj), *fixed]

    def formfield_for_foreignkey(self, db_field: Any, request: Any, **kwargs: Any) -> Any:
        if db_field.related_model is Club:
            clubs = clubs_of(request.user, self.least_role)
            kwargs |= {"queryset": clubs, "initial": clubs[0] if len(clubs) == 1 else None}
        return super().formfield_for_foreignkey(db_field, request, **kwargs)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        row = self.get_object(request, object_id) if object_id else None
        may_edit = self.has_change_permission(request, row) and (row or not object_id)
        if request.method == "GET" and may_edit and (address := self.editor(request, row)):
            return redirect(address)
        try:
            return super().changeform_view(request, object_id, *args, **kwargs)
        except Refusal as refusal:
            vars(request)["refusal"] = refusal
            return super().changeform_view(request, object_id, *args, **kwargs)

    def get_form(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        form: Any = super().get_form(request, *args, **kwargs)
        if refusal := vars(request).get("refusal"):
            form.clean = lambda form: show_refusal(request, form, refusal)
        return form

    def save_model(self, request: HttpRequest, obj: Row, form: Any, change: bool) -> None:
        self.store(obj, form.changes() if change else {}, cast(User, request.user))

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """`remove` decides what can go, so Django need not list every dependent row."""
        return [str(row) for row in objs], {}, set(), []

    def delete_model(self, request: HttpRequest, obj: Row) -> None:
        self.remove(obj, cast(User, request.user))

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().delete_view(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, words(refusal.message))
            return redirect(f"admin:leagues_{self.opts.model_name}_changelist")

    def keep_no_admin_log(self, *args: Any, **kwargs: Any) -> Any:
        """The services log every change. Django's own log would keep players' names."""

    log_addition = log_change = log_deletions = keep_no_admin_log
