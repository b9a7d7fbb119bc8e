package accounts

import (
	"context"

	"stalemate/storage"
)

// Invited is one person after an invitation.
type Invited struct {
	storage.Enrolled
	// Link is set if the inviter is to pass it on.
	Link string
	// Mailed is set if an invitation went into the outbox.
	Mailed bool
}

// Invite makes accounts on an instructor's behalf. With handOver, it also makes
// links for the instructor to pass on, but none for someone who has signed in
// before: such a link would open their private notes.
func (s *Service) Invite(ctx context.Context, people []storage.Newcomer, how storage.Enrolment, handOver bool) ([]Invited, error) {
	enrolled, err := s.DB.Enrol(ctx, people, how)
	if err != nil {
		return nil, err
	}
	invited := make([]Invited, len(enrolled))
	var waiting []*Invited
	var users []int64
	for i, e := range enrolled {
		if invited[i] = (Invited{Enrolled: e, Mailed: e.New && how.Mail}); handOver && e.JoinedAt == 0 && e.DeactivatedAt == 0 {
			waiting, users = append(waiting, &invited[i]), append(users, e.ID)
		}
	}
	links, err := s.newLinks(ctx, users, storage.InvitationLink, "/")
	for i, link := range links {
		waiting[i].Link = link.URL
	}
	return invited, err
}

// Resend invites someone again. handOver is as for Invite.
func (s *Service) Resend(ctx context.Context, person storage.User, language string, handOver bool) (Invited, error) {
	invited := Invited{Enrolled: storage.Enrolled{User: person}}
	if handOver && person.JoinedAt == 0 {
		link, err := s.NewLink(ctx, person.ID, storage.InvitationLink, "/")
		invited.Link = link.URL
		return invited, err
	}
	invited.Mailed = true
	return invited, s.DB.QueueMail(ctx, storage.Mail{Recipient: person.Email, Kind: storage.InvitationMail, Language: language})
}

// Admit is Invite for the server's operator, who can read the database anyway.
// Everyone gets a link, a deactivated account is restored, and the role of
// instructor is granted, though never taken away.
func (s *Service) Admit(ctx context.Context, emails []string, role storage.Role, cohort string) ([]Link, error) {
	people := make([]storage.Newcomer, len(emails))
	for i, email := range emails {
		people[i] = storage.Newcomer{Email: email, Role: role}
	}
	enrolled, err := s.DB.Enrol(ctx, people, storage.Enrolment{Cohort: cohort})
	users := make([]int64, len(enrolled))
	for i, e := range enrolled {
		if users[i] = e.ID; err == nil && e.DeactivatedAt != 0 {
			err = s.DB.Reactivate(ctx, e.ID)
		}
		if err == nil && role == storage.Instructor && e.Role != role {
			err = s.DB.SetRole(ctx, e.ID, role)
		}
	}
	if err != nil {
		return nil, err
	}
	return s.newLinks(ctx, users, storage.InvitationLink, "/")
}
