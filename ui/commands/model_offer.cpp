#include "ui/commands/model_offer.h"

#include <QSettings>

#include "core/models/installation.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

QString TopicOf(const ModelInfo& model) { return "model-" + Text(model.key); }
QString DeclinedKey(const ModelInfo& model) {
  return TopicOf(model) + Text(model.replaces) + "-declined";
}
void Decline(const ModelInfo& model) { QSettings().setValue(DeclinedKey(model), true); }

QString OfferText(const ModelInfo& model) {
  const QString use =
      HasReplacedModel(model)
          ? ModelOffer::tr("A better model has replaced the one that you have. It %1.")
                .arg(Text(model.purpose))
          : ModelOffer::tr("With a model that first reads every picture, Akin also %1.")
                .arg(Text(model.purpose));
  return ModelOffer::tr(
             "%1 %2 by %3 is %4 from %5, under the %6 licence, and runs on this computer.")
      .arg(use, Text(model.title), Text(model.publisher), BytesText(model.DownloadSize()),
           Text(model.source), Text(model.licence));
}

}  // namespace

ModelOffer::ModelOffer(QWidget* window, Notices& notices, const Library& library,
                       const Session& session, Updater& updater, Worker& installer,
                       const Actions& actions)
    : QObject(window),
      window_(window),
      notices_(notices),
      updater_(updater),
      installer_(installer) {
  OnTrigger(actions.image_models, this, [this] {
    for (const ModelInfo* model : Models()) {
      ModelInstalled(*model) ? ShowInstalled(*model) : Offer(*model);
    }
  });
  connect(&library, &Library::Opened, this, [this] {
    for (const ModelInfo* model : Models()) {
      const bool wanted = model == &DefaultModel() || HasReplacedModel(*model);
      const bool declined = QSettings().value(DeclinedKey(*model)).toBool();
      if (wanted && !declined && !ModelInstalled(*model)) Offer(*model);
    }
  });
  connect(&session, &Session::Changed, this, [this, &session] {
    if (WordsOf(session.Request()).empty()) {
      if (!HasReplacedModel(ModelForWords())) Q_EMIT notices_.Withdrawn(TopicOf(ModelForWords()));
    } else if (!ModelInstalled(ModelForWords()) && !installer_.Busy()) {
      Q_EMIT notices_.Withdrawn(TopicOf(DefaultModel()));  // It would be taken for this one.
      Offer(ModelForWords());
    }
  });
}

void ModelOffer::Offer(const ModelInfo& model, const QString& failure) {
  const auto from_folder = [this, &model] {
    AskForFolder(window_, tr("Folder That Holds %1").arg(Text(kWeightsName)),
                 [this, &model](const std::filesystem::path& folder) { Install(model, folder); });
  };
  Q_EMIT notices_.Raised(
      {.topic = TopicOf(model),
       .text = failure.isEmpty()
                   ? OfferText(model)
                   : tr("The model was not installed. %1\n%2").arg(failure, OfferText(model)),
       .warning = !failure.isEmpty(),
       .choices = {{tr("Download"), [this, &model] { Install(model); }},
                   {tr("From a Folder…"), from_folder}},
       .on_dismissed = [this, &model] {
         Decline(model);
         Q_EMIT notices_.Mentioned(tr("The offer stays under Collection › Image Models."));
       }});
}

void ModelOffer::ShowInstalled(const ModelInfo& model) {
  const auto remove = [this, &model] {
    Decline(model);
    installer_.Post(
        [&model](WorkerContext&) {
          RemoveModel(model);
          return tr("%1 was removed.").arg(Text(model.title));
        },
        [this](const QString& news) { Q_EMIT notices_.Mentioned(news); });
  };
  Q_EMIT notices_.Raised(
      {.topic = TopicOf(model),
       .text = tr("%1 is installed, in %2.")
                   .arg(Text(model.title), PathText(ModelFile(model).parent_path())),
       .choices = {{tr("Remove It"), remove}}});
}

void ModelOffer::Install(const ModelInfo& model,
                         const std::optional<std::filesystem::path>& folder) {
  installer_.Post(
      [&model, folder](WorkerContext& context) {
        if (folder) return &InstallModelFrom(*folder);
        InstallModel(model, context.job);
        return &model;
      },
      [this](const ModelInfo* installed) {
        Q_EMIT notices_.Mentioned(tr("%1 is installed.").arg(Text(installed->title)));
        updater_.Update();
      },
      [this, &model](const QString& failure) { Offer(model, failure); });
}

}  // namespace akin::ui
